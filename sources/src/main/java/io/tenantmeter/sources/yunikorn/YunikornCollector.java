package io.tenantmeter.sources.yunikorn;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.sources.common.EventOutbox;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.kubernetes.PodMetrics;
import io.tenantmeter.sources.yunikorn.EventRing.Position;
import io.tenantmeter.sources.yunikorn.EventRing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one partition of a YuniKorn scheduler.
 *
 * <p>A poll reads all that it needs before it changes anything, so a failed one is simply repeated.
 * Its state is saved only once its events are delivered, so a crash repeats events and loses none.
 */
public final class YunikornCollector {
  /**
   * What to collect, and how.
   *
   * @param stateFile where to resume from; null to keep no state
   * @param recoveryPatience how long after a restart to wait for one more container to come back
   * @param metrics the source of use; null to leave use unknown
   */
  public record Settings(
      String cluster,
      @Nullable Path stateFile,
      Duration recoveryPatience,
      @Nullable PodMetrics metrics) {}

  private final SchedulerApi api;
  private final Settings settings;
  private final InstantSource clock;
  private final Consumer<String> notices;
  private final Events events;
  private final EventOutbox outbox;
  private final EventRing ring;
  private final YunikornOpenContainers containers;
  private final ApplicationRejections rejections;
  private final UsageSampler usage;
  private final PollTally tally;

  private Position position = Position.START;
  private long observedSinceMs;
  private Gap gap = Gap.NONE;
  private @Nullable Recovery recovery;
  private ApplicationListing previous = ApplicationListing.EMPTY;

  /** {@code notices} gets a line for each thing that an operator should know. */
  public YunikornCollector(
      SchedulerApi api,
      Settings settings,
      EventSink sink,
      InstantSource clock,
      Consumer<String> notices)
      throws IOException {
    this.api = api;
    this.settings = settings;
    this.clock = clock;
    // Names and messages are other people's text, and must not forge lines or move the cursor.
    this.notices = line -> notices.accept(line.replaceAll("\\p{Cc}", " "));
    this.events = new Events(settings.cluster());
    this.outbox = new EventOutbox(sink);
    this.ring = new EventRing(api);
    this.containers = new YunikornOpenContainers(events, this::publish);
    this.rejections = new ApplicationRejections(events, this::publish, this.notices);
    this.usage = new UsageSampler(events, this::publish, this.notices);
    this.tally = new PollTally(this.notices);
    Path file = settings.stateFile();
    if (file != null && Files.exists(file)) {
      resume(YunikornCheckpoint.read(file, settings.cluster(), api.partitionName()));
    }
  }

  /** Publishes what has happened since the last poll. */
  public void poll() throws IOException {
    outbox.deliver();
    Run run = ring.read(position);
    SchedulerApi.Partition partition = api.partition();
    ApplicationListing listing = list(run);
    List<YunikornApplication> rejected = api.applications("rejected");
    List<JsonNode> queues = api.queues();
    // What happened while the list was being built; the next poll applies it.
    Run ahead = ring.read(run.next());
    Gap gapNow = run.skipped() == 0 ? gap : Gap.endingAt(firstTimeMs(run, listing));
    Owners owners = new Owners(listing, previous, partition.alone());
    Replay replay = new Replay(containers, listing, owners, tally, gapNow);
    if (run.records().stream().anyMatch(replay::needsCompleted)) {
      owners.addCompleted(api.applications("completed"));
    }

    noteBreaks(run, listing);
    position = run.next();
    gap = gapNow;
    previous = listing;
    replay.apply(run.records());
    rejections.publish(run.records(), rejected, owners, observedSinceMs);
    if (run.complete() && ahead.seamless()) {
      reconcile(listing, replay.keys(ahead.records()), partition);
    }
    publish(describe(partition, queues, listing));
    if (settings.metrics() != null) {
      usage.sample(settings.metrics(), listing, containers);
    }
    tally.endPoll();
    outbox.deliver();
    save();
  }

  private ApplicationListing list(Run run) throws IOException {
    // Never before a record already read, even if the scheduler's clock is ahead of this one.
    long timeMs =
        run.records().stream().mapToLong(RingRecord::timeMs).reduce(clock.millis(), Math::max);
    return new ApplicationListing(Math.max(timeMs, previous.timeMs()), api.applications("active"));
  }

  private void noteBreaks(Run run, ApplicationListing listing) {
    if (position.equals(Position.START)) {
      observedSinceMs = firstTimeMs(run, listing);
      notices.accept(
          "Collecting partition %s as cluster %s. Its event ring reaches back to %s."
              .formatted(
                  api.partitionName(), settings.cluster(), Instant.ofEpochMilli(observedSinceMs)));
      return;
    }
    if (run.restarted()) {
      recovery = Recovery.startingAt(listing.timeMs());
      notices.accept("YuniKorn has restarted. Reconciling with REST once it has recovered.");
    }
    if (run.skipped() > 0) {
      notices.accept(
          "YuniKorn's event ring overran: %d records were overwritten unread. Reconciling with REST."
              .formatted(run.skipped()));
    }
  }

  private void reconcile(
      ApplicationListing listing, Set<AskKey> changing, SchedulerApi.Partition partition) {
    YunikornReconciler reconciler = new YunikornReconciler(containers, listing, changing, tally);
    reconciler.addListed(gap, observedSinceMs);
    gap = gap.afterPoll();
    List<YunikornContainer> missing = reconciler.missing();
    if (recovery != null) {
      boolean hasNodes = partition.capacity().statesCpuAndMemory();
      recovery =
          recovery.after(listing.timeMs(), hasNodes, missing.size(), settings.recoveryPatience());
    }
    if (recovery == null) {
      reconciler.close(missing);
    }
  }

  /** With no node registered the capacity is unknown, not 0, so the last snapshot stays. */
  private Event describe(
      SchedulerApi.Partition partition, List<JsonNode> queues, ApplicationListing listing) {
    Resources capacity = partition.capacity();
    return capacity.statesCpuAndMemory()
        ? events.snapshot(
            listing.timeMs(),
            capacity.amounts(),
            QueueStates.of(queues, listing.applications()),
            null)
        : events.heartbeat(listing.timeMs());
  }

  private void publish(Event event) {
    try {
      EventRules.check(event, event.timeMs());
      outbox.add(event);
    } catch (InvalidEventException e) {
      String what =
          event instanceof Event.Container container
              ? "an event of " + container.value().getContainerId()
              : "a snapshot";
      notices.accept("Cannot publish " + what + ": " + e.getMessage());
    }
  }

  private void resume(YunikornCheckpoint checkpoint) {
    position = checkpoint.position();
    observedSinceMs = checkpoint.observedSinceMs();
    gap = checkpoint.gap();
    recovery = checkpoint.recovery();
    checkpoint.containers().forEach(containers::restore);
    notices.accept(
        "Resuming from %s at record %d; open containers: %d."
            .formatted(settings.stateFile(), position.nextId(), checkpoint.containers().size()));
  }

  private void save() throws IOException {
    if (settings.stateFile() != null) {
      new YunikornCheckpoint(
              YunikornCheckpoint.FORMAT,
              settings.cluster(),
              api.partitionName(),
              position,
              observedSinceMs,
              gap,
              recovery,
              containers.all())
          .write(settings.stateFile());
    }
  }

  private static long firstTimeMs(Run run, ApplicationListing listing) {
    return run.records().stream()
        .mapToLong(RingRecord::timeMs)
        .filter(timeMs -> timeMs > 0)
        .findFirst()
        .orElse(listing.timeMs());
  }
}
