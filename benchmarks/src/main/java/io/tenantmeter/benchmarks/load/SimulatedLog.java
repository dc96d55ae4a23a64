package io.tenantmeter.benchmarks.load;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A ResourceManager's log under the Capacity Scheduler, in Hadoop 3's words. Seven lines in nine
 * are ones that the converter has to parse.
 */
public final class SimulatedLog {
  private static final String PACKAGE = " INFO org.apache.hadoop.yarn.server.resourcemanager.";
  private static final String CAPACITY = "scheduler.capacity.";
  private static final String CLUSTER = "<memory:327680000, vCores:128000>";
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** What a log holds. */
  public record Written(long lines, ClusterTotals totals) {}

  private record Running(Launcher.Container container, long startMs) {}

  private final Writer out;
  private final SplittableRandom random;
  private final Deque<List<Running>> applications = new ArrayDeque<>();
  private long nowMs = Shape.START_MS;
  private String stamp = "";
  private long lines;
  private long started;
  private long vcoreMs;

  private SimulatedLog(Writer out, SplittableRandom random) {
    this.out = out;
    this.random = random;
  }

  /** Starts applications until there are enough lines, and then lets them all finish. */
  public static Written write(Path file, long lines, int liveApplications, long seed)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      SimulatedLog log = new SimulatedLog(out, new SplittableRandom(seed));
      Launcher launcher = new Launcher(Shape.usual(1), log.random);
      while (log.lines < lines) {
        log.start(launcher.wholeApplication());
        if (log.applications.size() > liveApplications) {
          log.finishOldest();
        }
      }
      while (!log.applications.isEmpty()) {
        log.finishOldest();
      }
      return new Written(log.lines, new ClusterTotals(log.started, log.vcoreMs / 1e3, 0));
    }
  }

  private void start(List<Launcher.Container> containers) throws IOException {
    Launcher.Application application = containers.get(0).application();
    tick();
    line(
        CAPACITY + "CapacityScheduler",
        "Accepted application %s from user: %s, in queue: %s"
            .formatted(application.id(), application.user(), application.queue()));
    List<Running> running = new ArrayList<>();
    for (Launcher.Container container : containers) {
      tick();
      running.add(new Running(container, nowMs));
      allocate(container);
      tick();
      transition(container, "ALLOCATED to ACQUIRED");
      transition(container, "ACQUIRED to RUNNING");
    }
    applications.add(running);
    started += running.size();
  }

  private void allocate(Launcher.Container container) throws IOException {
    Launcher.Application application = container.application();
    line(
        CAPACITY + "allocator.AbstractContainerAllocator",
        "assignedContainer application attempt="
            + application.id().replace("application", "appattempt")
            + "_000001 container=null queue="
            + application.queue()
            + " clusterResource="
            + CLUSTER
            + " type=OFF_SWITCH requestedPartition=");
    transition(container, "NEW to ALLOCATED");
    line(
        "scheduler.common.fica.FiCaSchedulerNode",
        "Assigned container "
            + container.id()
            + " of capacity "
            + size(application)
            + " on host node"
            + random.nextInt(2000)
            + ".example.com:8041, which has 9 containers, <memory:73728, vCores:30> used and"
            + " <memory:90112, vCores:34> available after allocation");
    audit(container, "AM Allocated Container");
    line(
        CAPACITY + "AbstractParentQueue",
        "assignedContainer queue=root usedCapacity=0.45 absoluteUsedCapacity=0.45"
            + " used=<memory:147456000, vCores:57600> cluster="
            + CLUSTER);
  }

  private void finishOldest() throws IOException {
    List<Running> oldest = applications.remove();
    Launcher.Application application = oldest.get(0).container.application();
    for (Running running : oldest) {
      tick();
      transition(running.container, "RUNNING to COMPLETED");
      audit(running.container, "AM Released Container");
      vcoreMs += application.vcores() * (nowMs - running.startMs);
    }
    line(
        "RMAuditLogger",
        "USER=%s\tOPERATION=Application Finished - Succeeded\tTARGET=RMAppManager\tRESULT=SUCCESS\tAPPID=%s"
            .formatted(application.user(), application.id()));
  }

  private void transition(Launcher.Container container, String states) throws IOException {
    line("rmcontainer.RMContainerImpl", container.id() + " Container Transitioned from " + states);
  }

  private void audit(Launcher.Container container, String operation) throws IOException {
    Launcher.Application application = container.application();
    line(
        "RMAuditLogger",
        String.join(
            "\t",
            "USER=" + application.user(),
            "OPERATION=" + operation,
            "TARGET=SchedulerApp",
            "RESULT=SUCCESS",
            "APPID=" + application.id(),
            "CONTAINERID=" + container.id(),
            "RESOURCE=" + size(application),
            "QUEUENAME=" + application.queue()));
  }

  private static String size(Launcher.Application application) {
    return "<memory:" + application.memoryMb() + ", vCores:" + application.vcores() + ">";
  }

  private void tick() {
    nowMs += random.nextInt(1, 10);
    stamp = TIME.format(Instant.ofEpochMilli(nowMs));
  }

  private void line(String logger, String message) throws IOException {
    out.write(stamp + PACKAGE + logger + ": " + message + "\n");
    lines++;
  }
}
