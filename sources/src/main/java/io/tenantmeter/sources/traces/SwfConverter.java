package io.tenantmeter.sources.traces;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.ContainerSubject;
import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.common.Lines;
import io.tenantmeter.sources.yarn.YarnSize;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts logs in the Standard Workload Format: a job is a container, a processor a vcore. */
public final class SwfConverter extends TraceConverter {
  private static final Pattern HEADER = Pattern.compile(";\\s*(\\w+)\\s*:\\s*([\\w]+).*");
  private static final Instant ASSUMED_START = Instant.parse("2000-01-01T00:00:00Z");

  /** Submit times past this, in 1980, count from the epoch and not from the log's start. */
  private static final double EPOCH_SECONDS = 315_532_800;

  private final Map<String, String> header = new HashMap<>();
  private final Map<Long, Long> pausedSinceMsByJob = new HashMap<>();
  private @Nullable Long logStartMs;
  private long firstMs = Long.MAX_VALUE;
  private long lastWholeJob = -1;

  private SwfConverter(Output output) {
    super(output);
  }

  /** Writes the events to the sink, which the caller flushes. */
  public static Conversion convert(List<String> files, String cluster, EventSink sink)
      throws IOException {
    return convert(files, cluster, sink, SwfConverter::new);
  }

  @Override
  String read(String name) throws IOException {
    long jobs = 0;
    long lineNumber = 0;
    long eventsBefore = out.count();
    try (Lines lines = new Lines(InputFiles.open(name))) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        lineNumber++;
        jobs += readLine(line.strip(), InputFiles.describe(name) + " line " + lineNumber) ? 1 : 0;
      }
    }
    if (out.count() == eventsBefore) {
      throw unusable(
          InputFiles.describe(name)
              + " has no usable line. Expected the Standard Workload Format: one job a line, as 18"
              + " numbers.");
    }
    sendCapacity();
    return String.format(Locale.ROOT, "%,d lines, %,d jobs", lineNumber, jobs);
  }

  private boolean readLine(String line, String place) {
    if (line.isEmpty() || line.startsWith(";") || line.startsWith("#")) {
      Matcher field = HEADER.matcher(line);
      if (field.matches()) {
        header.put(field.group(1).toLowerCase(Locale.ROOT), field.group(2));
      }
      return false;
    }
    SwfJob job = SwfJob.parse(line);
    if (job == null) {
      notes.add("Skipped a line that is not " + SwfJob.FIELDS + " numbers", place);
      return false;
    }
    if (!job.isPart()) {
      lastWholeJob = job.number();
    } else if (job.number() == lastWholeJob
        || "double".equalsIgnoreCase(header.get("preemption"))) {
      // The job's summary line has counted this time already.
      return false;
    }
    Long pausedSinceMs = pausedSinceMsByJob.remove(job.number());
    if (job.submitSeconds() >= 0) {
      send(job, logStartMs(job) + toMs(job.submitSeconds()), place);
    } else if (pausedSinceMs != null) {
      send(job, pausedSinceMs, place);
    } else {
      notes.add("Skipped a job with no submit time", place);
      return false;
    }
    return true;
  }

  private void send(SwfJob job, long submitMs, String place) {
    long startMs = submitMs + toMs(job.waitSeconds());
    long runMs = toMs(job.runSeconds());
    String id = "job_" + job.number() + "_" + startMs / 1000;
    ContainerSubject subject = job.subject();
    firstMs = Math.min(firstMs, submitMs);
    out.accept(events.requested(submitMs, id, subject));
    if (job.started()) {
      out.accept(events.allocated(startMs, id, subject));
      noteGaps(job, place);
    }
    if (runMs > 0 && (job.cpuSeconds() >= 0 || job.usedKb() >= 0)) {
      double processors = job.heldProcessors();
      Double vcores =
          job.cpuSeconds() < 0 ? null : job.cpuSeconds() * processors / job.runSeconds();
      Double memoryMb = job.usedKb() < 0 ? null : job.usedKb() * processors / 1024;
      out.accept(events.usage(startMs + runMs, id, subject, runMs, vcores, memoryMb));
    }
    out.accept(events.released(startMs + runMs, id, job.reason()));
    if (job.continues()) {
      pausedSinceMsByJob.put(job.number(), startMs + runMs);
    }
  }

  private void noteGaps(SwfJob job, String place) {
    if (job.runSeconds() < 0) {
      notes.add("A job's run time is unknown, so it adds no running time", place);
    }
    if (job.waitSeconds() < 0) {
      notes.add("A job's wait is unknown, so it starts when it was submitted", place);
    }
    if (job.requestedKb() < 0) {
      notes.add("A job does not say what memory it asked for, so it holds none", place);
    }
  }

  private void sendCapacity() {
    long processors = headerNumber(header.containsKey("maxprocs") ? "maxprocs" : "maxnodes");
    if (processors > 0) {
      out.accept(
          events.snapshot(
              firstMs, new YarnSize(0, processors, Map.of()).amounts(), List.of(), null));
    }
  }

  private long logStartMs(SwfJob firstJob) {
    if (logStartMs == null) {
      long statedSeconds = headerNumber("unixstarttime");
      if (firstJob.submitSeconds() >= EPOCH_SECONDS && firstJob.submitSeconds() >= statedSeconds) {
        logStartMs = 0L;
      } else if (statedSeconds >= EPOCH_SECONDS) {
        logStartMs = statedSeconds * 1000;
      } else {
        notes.add(
            "The header has no UnixStartTime, so the dates are made up", "from " + ASSUMED_START);
        logStartMs = ASSUMED_START.toEpochMilli();
      }
    }
    return logStartMs;
  }

  private long headerNumber(String name) {
    String value = header.getOrDefault(name, "");
    return value.matches("\\d{1,12}") ? Long.parseLong(value) : -1;
  }

  private static long toMs(double seconds) {
    return Math.round(Math.max(seconds, 0) * 1000);
  }
}
