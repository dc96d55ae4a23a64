package io.tenantmeter.sources.yarn;

import io.tenantmeter.sources.common.Notes;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the short names that the Capacity Scheduler uses into paths. */
public final class QueueNames {
  /** The queue of a container for which YARN named none. */
  public static final String UNKNOWN = "root._unknown";

  private static final String AMBIGUOUS_PARENT = "root._ambiguous.";

  private final Map<String, Set<String>> leavesByName = new HashMap<>();
  private final Set<String> parents = new HashSet<>();
  private boolean complete;

  public static boolean isPath(String name) {
    return name.startsWith("root.");
  }

  /** Whether the path only stands for a queue that could not be told. */
  public static boolean isUnresolved(String path) {
    return path.equals(UNKNOWN) || path.startsWith(AMBIGUOUS_PARENT);
  }

  /** Whether {@code name} is the path itself or its last parts. */
  public static boolean names(String name, String path) {
    return path.endsWith(name)
        && (path.length() == name.length()
            || path.charAt(path.length() - name.length() - 1) == '.');
  }

  /** Learns of one queue. */
  public void add(String path) {
    int dot = path.lastIndexOf('.');
    if (dot > 0) {
      leavesByName.computeIfAbsent(lastPart(path), name -> new HashSet<>()).add(path);
      parents.add(path.substring(0, dot));
    }
  }

  /** Learns of every queue that there is. */
  public void replaceAll(Collection<String> paths) {
    leavesByName.clear();
    parents.clear();
    paths.forEach(this::add);
    complete = true;
  }

  /** The path, or null if a queue that is not known yet could have the same name. */
  public @Nullable String certainPath(String name) {
    if (isPath(name)) {
      return name;
    }
    List<String> candidates = complete ? candidates(name) : List.of();
    return candidates.size() == 1 ? candidates.get(0) : null;
  }

  /** The path as far as it is known now. A name that two leaves share is set apart and noted. */
  public String bestPath(String name, Notes notes) {
    List<String> candidates = isPath(name) ? List.of(name) : candidates(name);
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    if (candidates.isEmpty()) {
      notes.add("Found no path for a queue's short name, and put it directly under root", name);
      return "root." + name;
    }
    notes.add(
        "A queue's short name is ambiguous, so its containers are under root._ambiguous",
        name + " is " + String.join(" or ", candidates));
    return AMBIGUOUS_PARENT + name;
  }

  private List<String> candidates(String name) {
    return leavesByName.getOrDefault(lastPart(name), Set.of()).stream()
        .filter(path -> !parents.contains(path) && names(name, path))
        .sorted()
        .toList();
  }

  private static String lastPart(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }
}
