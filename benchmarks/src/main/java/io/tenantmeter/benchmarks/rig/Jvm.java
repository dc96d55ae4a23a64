package io.tenantmeter.benchmarks.rig;

import io.tenantmeter.analysis.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A measured process. It is watched from outside, so all are measured in the same way. */
public final class Jvm implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(14);
  private static final long STOP_SECONDS = 60;
  private static final long EXIT_POLL_MS = 10;

  private final String name;
  private final Process process;
  private final Path out;
  private final long startNanos = System.nanoTime();

  Jvm(String name, ProcessBuilder builder, Path out) throws IOException {
    this.name = name;
    this.out = out;
    process =
        builder.redirectOutput(out.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** The file that has its standard output. */
  public Path out() {
    return out;
  }

  /** User and system time so far: compilers, garbage collectors and native threads included. */
  public double cpuSeconds() {
    return cpuTime().orElseThrow(this::ended).toMillis() / 1e3;
  }

  /** The most memory that it has had resident; null where the system does not say. */
  public @Nullable Long peakResidentMb() throws IOException {
    Path status = Path.of("/proc", Long.toString(process.pid()), "status");
    if (!Files.exists(status)) {
      return null;
    }
    return Files.readAllLines(status).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
        .findFirst()
        .orElse(null);
  }

  /** Polls until the condition holds, and fails if the process ends or takes far too long. */
  public void await(String what, long pollMs, Callable<Boolean> condition) throws Exception {
    long deadlineNanos = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      if (!process.isAlive()) {
        throw ended();
      }
      if (System.nanoTime() - deadlineNanos > 0) {
        throw new CommandFailure(name + ": gave up waiting for " + what);
      }
      Thread.sleep(pollMs);
    }
  }

  /** Waits for its successful end. An ended process has no CPU time, so the last reading counts. */
  public Cost awaitExit() throws InterruptedException {
    Duration cpu = Duration.ZERO;
    do {
      cpu = cpuTime().orElse(cpu);
    } while (!process.waitFor(EXIT_POLL_MS, TimeUnit.MILLISECONDS));
    if (process.exitValue() != 0) {
      throw ended();
    }
    return new Cost(cpu.toMillis() / 1e3, (System.nanoTime() - startNanos) / 1e9);
  }

  /** Asks first, so that stores are closed and a flight recording is written. */
  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS).join();
    process.destroyForcibly().onExit().join();
  }

  private Optional<Duration> cpuTime() {
    return process.info().totalCpuDuration();
  }

  private CommandFailure ended() {
    String how = process.isAlive() ? "gives no CPU time" : "ended with " + process.exitValue();
    return new CommandFailure(name + " " + how);
  }
}
