package io.tenantmeter.it.architecture;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Rules for the main classes of every module on this one's class path. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.tenantmeter");

  @Test
  void seesTheModules() {
    assertThat(CLASSES.getPackage("io.tenantmeter").getSubpackages())
        .map(module -> module.getRelativeName())
        .contains(
            "schemas", "accounting", "analysis", "topology", "sources", "server", "app", "testkit");
  }

  /**
   * Each package stands for itself, so a parent and its child can form a cycle too. ArchUnit's own
   * {@code beFreeOfCycles} (1.5.1) overlooks some cycles here.
   */
  @Test
  void noPackageIsInACycle() {
    Map<String, Set<String>> uses = new TreeMap<>();
    for (JavaClass type : CLASSES) {
      type.getDirectDependenciesFromSelf().stream()
          .map(dependency -> dependency.getTargetClass().getPackageName())
          .filter(used -> used.startsWith("io.tenantmeter") && !used.equals(type.getPackageName()))
          .forEach(uses.computeIfAbsent(type.getPackageName(), absent -> new TreeSet<>())::add);
    }
    List<String> inCycles = new ArrayList<>();
    uses.forEach(
        (user, all) ->
            all.stream()
                .filter(used -> reaches(used, user, uses, new HashSet<>()))
                .forEach(used -> inCycles.add(user + " -> " + used)));
    assertThat(inCycles).as("dependencies that are part of a cycle").isEmpty();
  }

  @Test
  void noTwoTopLevelClassesShareAName() {
    Map<String, List<String>> packagesByName =
        CLASSES.stream()
            .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
            .collect(
                groupingBy(JavaClass::getSimpleName, mapping(JavaClass::getPackageName, toList())));
    assertThat(packagesByName.entrySet()).filteredOn(name -> name.getValue().size() > 1).isEmpty();
  }

  private static boolean reaches(
      String from, String to, Map<String, Set<String>> uses, Set<String> seen) {
    return from.equals(to)
        || (seen.add(from)
            && uses.getOrDefault(from, Set.of()).stream()
                .anyMatch(next -> reaches(next, to, uses, seen)));
  }
}
