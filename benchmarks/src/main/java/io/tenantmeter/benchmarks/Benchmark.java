package io.tenantmeter.benchmarks;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.benchmarks.rig.Rig;
import io.tenantmeter.server.api.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The options that all benchmarks have, and the line that each ends with. */
@Command(showDefaultValues = true, sortOptions = false)
abstract class Benchmark implements Callable<Integer> {
  @Option(names = "--scale", description = "Multiplies the sizes; 0.02 is a quick trial.")
  private double scale = 1;

  @Option(names = "--seed", description = "Of the simulated input.")
  private long seed = 1;

  @Option(
      names = "--jvm-flag",
      paramLabel = "FLAG",
      description = "For every measured JVM; may be repeated.")
  private @Nullable List<String> jvmFlags;

  @Option(
      names = "--product-flag",
      paramLabel = "FLAG",
      description = "For the product's JVM, such as -XX:StartFlightRecording=filename=FILE.")
  private @Nullable List<String> productFlags;

  @Option(
      names = "--serve-arg",
      paramLabel = "ARG",
      description = "For `serve`, such as --set=streams.num.stream.threads=2.")
  private @Nullable List<String> serveArgs;

  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      description = "Where to make the scratch directory, which is deleted at the end.")
  private Path scratch = Rig.CHECKOUT.resolve("benchmarks/target");

  /** Gives the figures, once the product's answer has been found right. */
  abstract Record measure(Rig rig) throws Exception;

  @Override
  public final Integer call() throws Exception {
    if (!(scale > 0)) {
      throw new CommandFailure("--scale must be above 0");
    }
    Record figures;
    var flags = new Rig.Flags(orNone(jvmFlags), orNone(productFlags), orNone(serveArgs));
    try (Rig rig = Rig.open(scratch, flags)) {
      figures = measure(rig);
    }
    System.out.println(Json.MAPPER.writeValueAsString(figures));
    return 0;
  }

  final long seed() {
    return seed;
  }

  final int scaled(int fullSize) {
    return Math.max(1, Math.toIntExact(Math.round(fullSize * scale)));
  }

  /** To three decimals, which is more than any of these measurements repeats to. */
  static double rounded(double value) {
    return Math.round(value * 1000) / 1000.0;
  }

  static void progress(String line) {
    System.err.println(line);
  }

  private static List<String> orNone(@Nullable List<String> given) {
    return given == null ? List.of() : given;
  }
}
