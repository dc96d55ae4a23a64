package io.tenantmeter.benchmarks.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.kafka.common.utils.Utils;

/** A scratch directory and the processes of one benchmark. Neither outlasts it, even on Ctrl-C. */
public final class Rig implements AutoCloseable {
  public static final Path CHECKOUT = Path.of(System.getProperty("tenantmeter.checkout", "."));

  private static final Path LAUNCHER = CHECKOUT.resolve("bin/tenantmeter");

  /**
   * What the user adds.
   *
   * @param jvm for every measured JVM
   * @param product for the product's JVM
   * @param serve for its command line
   */
  public record Flags(List<String> jvm, List<String> product, List<String> serve) {}

  private final Path scratch;
  private final Flags flags;
  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  private Rig(Path scratch, Flags flags) {
    this.scratch = scratch;
    this.flags = flags;
  }

  public static Rig open(Path parent, Flags flags) throws IOException {
    Path scratch = Files.createTempDirectory(Files.createDirectories(parent), "scratch-");
    Rig rig = new Rig(scratch.toAbsolutePath(), flags);
    Runtime.getRuntime().addShutdownHook(new Thread(rig::close));
    return rig;
  }

  /** A name in the scratch directory. */
  public Path path(String name) {
    return scratch.resolve(name);
  }

  /** Starts a broker and a registry in this JVM. */
  public Broker broker() {
    return keep(new Broker(scratch));
  }

  /** Starts {@code bin/tenantmeter}, as users do. */
  public Jvm product(String heap, List<String> arguments) throws IOException {
    List<String> options = commonFlags(heap);
    options.addAll(flags.product);
    return start("product", launcher(Path.of(System.getProperty("java.home")), options, arguments));
  }

  /** Starts a class of this module, with the JVM options that {@code report} gets. */
  public Jvm java(String heap, Class<?> main, List<String> arguments) throws IOException {
    return java(optionsOf("report", heap), List.of(), main, arguments);
  }

  /** The same with those of {@code serve}, and some libraries ahead of the others. */
  public Jvm server(String heap, List<Path> libraries, Class<?> main, List<String> arguments)
      throws IOException {
    return java(optionsOf("serve", heap), libraries, main, arguments);
  }

  private Jvm java(
      List<String> options, List<Path> libraries, Class<?> main, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.add("-cp");
    command.add(
        libraries.stream().map(path -> path + File.pathSeparator).collect(Collectors.joining())
            + System.getProperty("java.class.path"));
    command.add(main.getName());
    command.addAll(arguments);
    return start(main.getSimpleName(), new ProcessBuilder(command));
  }

  /** Learns them from the launcher itself, by giving it a Java that only prints its arguments. */
  private List<String> optionsOf(String command, String heap) throws IOException {
    Path home = scratch.resolve("printing-java");
    Path java = Files.createDirectories(home.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    Process launcher = launcher(home, commonFlags(heap), List.of(command)).start();
    try (BufferedReader out = launcher.inputReader(UTF_8)) {
      List<String> arguments = out.lines().toList();
      return arguments.subList(0, arguments.indexOf("-cp"));
    }
  }

  private static ProcessBuilder launcher(
      Path javaHome, List<String> options, List<String> arguments) {
    ProcessBuilder builder = new ProcessBuilder(LAUNCHER.toString());
    builder.command().addAll(arguments);
    builder.environment().keySet().removeIf(name -> name.startsWith("TENANTMETER_"));
    builder.environment().put("JAVA_HOME", javaHome.toString());
    builder.environment().put("JAVA_OPTS", String.join(" ", options));
    return builder;
  }

  List<String> serveArguments() {
    return flags.serve;
  }

  @Override
  public synchronized void close() {
    while (!started.isEmpty()) {
      try {
        started.pop().close();
      } catch (Exception e) {
        System.err.println("A part did not stop cleanly: " + e);
      }
    }
    try {
      Utils.delete(scratch.toFile());
    } catch (IOException e) {
      System.err.println("Cannot delete " + scratch + ": " + e);
    }
  }

  private List<String> commonFlags(String heap) {
    List<String> all = new ArrayList<>(List.of(heap, "-Djava.io.tmpdir=" + scratch));
    all.addAll(flags.jvm);
    return all;
  }

  private synchronized Jvm start(String name, ProcessBuilder builder) throws IOException {
    return keep(new Jvm(name, builder, Files.createTempFile(scratch, name, ".out")));
  }

  private synchronized <T extends AutoCloseable> T keep(T part) {
    started.push(part);
    return part;
  }
}
