package io.tenantmeter.sources.traces;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.ContainerSubject;
import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.common.ReleaseReason;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts Hadoop's Rumen job traces: each task attempt is a container. */
public final class RumenConverter extends TraceConverter {
  private static final long DEFAULT_TASK_MB = 1024;
  private static final String EXPECTED =
      "Expected a Rumen job trace: JSON objects with jobID, user, queue, mapTasks and reduceTasks.";

  private static final ObjectReader JOBS =
      JsonMapper.builder()
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
          .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.SKIP))
          .build()
          .readerFor(Job.class);

  private record Job(
      @Nullable String jobID,
      @Nullable String user,
      @Nullable String queue,
      @Nullable Map<String, String> jobProperties,
      @Nullable List<Task> mapTasks,
      @Nullable List<Task> reduceTasks,
      @Nullable List<Task> otherTasks) {}

  private record Task(long startTime, @Nullable List<Attempt> attempts) {}

  private record Attempt(
      @Nullable String attemptID,
      long startTime,
      long finishTime,
      @Nullable String result,
      @Nullable Use resourceUsageMetrics) {}

  /** Milliseconds and bytes. Rumen writes 0 for what the job did not record. */
  private record Use(long cumulativeCpuUsage, long physicalMemoryUsage) {}

  private long attempts;

  private RumenConverter(Output output) {
    super(output);
  }

  /** Writes the events to the sink, which the caller flushes. */
  public static Conversion convert(List<String> files, String cluster, EventSink sink)
      throws IOException {
    return convert(files, cluster, sink, RumenConverter::new);
  }

  @Override
  String read(String name) throws IOException {
    long jobs = 0;
    long eventsBefore = out.count();
    try (InputStream in = InputFiles.open(name);
        MappingIterator<@Nullable Job> trace = JOBS.readValues(in)) {
      while (trace.hasNextValue()) {
        Job job = trace.nextValue();
        if (job != null) {
          send(job);
          jobs++;
        }
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place = InputFiles.describe(name) + (at == null ? "" : " line " + at.getLineNr());
      throw new IOException(place + " is cut short or malformed. " + EXPECTED, e);
    }
    if (out.count() == eventsBefore) {
      throw unusable(InputFiles.describe(name) + " has no usable task attempt. " + EXPECTED);
    }
    return String.format(Locale.ROOT, "%,d jobs, %,d attempts", jobs, attempts);
  }

  private void send(Job job) {
    send(job, job.mapTasks(), "map");
    send(job, job.reduceTasks(), "reduce");
    // Set-up and clean-up tasks run in a map's container.
    send(job, job.otherTasks(), "map");
  }

  private void send(Job job, @Nullable List<Task> tasks, String kind) {
    if (tasks == null || tasks.isEmpty()) {
      return;
    }
    ContainerSubject subject = subject(job, kind);
    for (Task task : tasks) {
      long wantedMs = task.startTime();
      for (Attempt attempt : inOrder(task)) {
        send(attempt, subject, wantedMs);
        // A retry is wanted once the try before it ends. A speculative try starts before that.
        wantedMs = Math.max(wantedMs, attempt.finishTime());
      }
    }
  }

  private void send(Attempt attempt, ContainerSubject subject, long wantedMs) {
    String id = attempt.attemptID();
    long runMs = attempt.finishTime() - attempt.startTime();
    if (id == null || attempt.startTime() <= 0 || runMs < 0) {
      notes.add(
          "Skipped an attempt with no id, start or finish",
          id != null ? id : "in " + subject.applicationId());
      return;
    }
    attempts++;
    if (wantedMs > 0 && wantedMs < attempt.startTime()) {
      out.accept(events.requested(wantedMs, id, subject));
    }
    out.accept(events.allocated(attempt.startTime(), id, subject));
    Use use = Objects.requireNonNullElse(attempt.resourceUsageMetrics(), new Use(0, 0));
    if (runMs > 0 && (use.cumulativeCpuUsage() > 0 || use.physicalMemoryUsage() > 0)) {
      Double vcores =
          use.cumulativeCpuUsage() > 0 ? (double) use.cumulativeCpuUsage() / runMs : null;
      Double memoryMb =
          use.physicalMemoryUsage() > 0 ? use.physicalMemoryUsage() / 1048576.0 : null;
      out.accept(events.usage(attempt.finishTime(), id, subject, runMs, vcores, memoryMb));
    }
    out.accept(events.released(attempt.finishTime(), id, reason(attempt.result())));
  }

  /** The job's own jobMapMB is the heap's size, not the container's. */
  private ContainerSubject subject(Job job, String kind) {
    long memoryMb = property(job, "mapreduce." + kind + ".memory.mb");
    if (memoryMb <= 0) {
      memoryMb = property(job, "mapred.job." + kind + ".memory.mb");
    }
    if (memoryMb <= 0) {
      notes.add(
          "A job does not state its containers' size, so it has Hadoop's default of 1,024 MB",
          String.valueOf(job.jobID()));
      memoryMb = DEFAULT_TASK_MB;
    }
    return new ContainerSubject(
        Objects.requireNonNullElse(job.queue(), "default"),
        Objects.requireNonNullElse(job.user(), "_unknown"),
        job.jobID(),
        (double) Math.max(1, property(job, "mapreduce." + kind + ".cpu.vcores")),
        memoryMb,
        Map.of());
  }

  private static long property(Job job, String name) {
    String value =
        job.jobProperties() == null ? "" : job.jobProperties().getOrDefault(name, "").strip();
    return value.matches("\\d{1,12}") ? Long.parseLong(value) : -1;
  }

  private static List<Attempt> inOrder(Task task) {
    return task.attempts() == null
        ? List.of()
        : task.attempts().stream().sorted(Comparator.comparingLong(Attempt::startTime)).toList();
  }

  private static ReleaseReason reason(@Nullable String result) {
    if ("FAILED".equalsIgnoreCase(result)) {
      return ReleaseReason.FAILED;
    }
    return "KILLED".equalsIgnoreCase(result) ? ReleaseReason.KILLED : ReleaseReason.COMPLETED;
  }
}
