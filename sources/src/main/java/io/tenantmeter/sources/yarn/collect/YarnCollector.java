package io.tenantmeter.sources.yarn.collect;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.HttpStatusException;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.common.PollLoop;
import io.tenantmeter.sources.yarn.QueueNames;
import io.tenantmeter.sources.yarn.log.LogFollower;
import io.tenantmeter.sources.yarn.log.ResourceManagerLog;
import io.tenantmeter.sources.yarn.rest.App;
import io.tenantmeter.sources.yarn.rest.ResourceManager;
import io.tenantmeter.sources.yarn.rest.SchedulerView;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows a ResourceManager: its log, if given, for exact container times, and its REST API for
 * everything else. All that it sends can be sent again, so restarts and twins are safe.
 */
public final class YarnCollector implements PollLoop.Poll, Closeable {
  /**
   * How to collect.
   *
   * @param maxListings how many applications' containers one poll may ask for
   */
  public record Settings(
      String cluster,
      Duration interval,
      int maxListings,
      @Nullable FollowedLog log,
      Path stateFile) {}

  private static final long LISTING_TIME_MS = 30_000;

  private final ResourceManager rm;
  private final Settings settings;
  private final Notes notes;
  private final Events events;
  private final QueueNames names = new QueueNames();
  private final Delivery delivery;
  private final YarnOpenContainers open;
  private final ResourceManagerLog log;
  private final @Nullable LogFollower follower;
  private final YarnReconciler reconciler;
  private long activeSinceMs;
  private boolean knowsQueues;

  public YarnCollector(ResourceManager rm, Settings settings, EventSink sink, Notes notes)
      throws IOException {
    this.rm = rm;
    this.settings = settings;
    this.notes = notes;
    this.events = new Events(settings.cluster());
    this.delivery = new Delivery(sink, notes);
    this.open = new YarnOpenContainers(delivery);
    this.log = new ResourceManagerLog(names, events, open, notes);
    this.reconciler = new YarnReconciler(open, events, notes, log::follows, settings.interval());
    YarnCheckpoint last = YarnCheckpoint.read(settings.stateFile());
    last.containers().forEach(reconciler::restore);
    FollowedLog followed = settings.log();
    this.follower =
        followed == null
            ? null
            : new LogFollower(followed.path(), followed.zone(), last.logReadAtMs(), notes);
  }

  @Override
  public void run() throws IOException {
    delivery.deliver();
    SchedulerView view;
    try {
      view = SchedulerView.read(rm, names, notes);
    } catch (IOException restAway) {
      // With no queue tree yet, a short name could get a path that contradicts an earlier run's.
      if (knowsQueues) {
        readLog();
        commit();
      }
      throw restAway;
    }
    knowsQueues = true;
    delivery.accept(view.snapshot(events));
    readLog(view);
    List<YarnReconciler.Listing> listings = list(view);
    // What a listing shows is in the log by now, and the log's times are the exact ones.
    readLog(view);
    reconciler.apply(view, listings, activeSinceMs());
    commit();
  }

  /** Sends the ends that were still delayed. The next run reads the rest again. */
  @Override
  public void close() throws IOException {
    if (follower != null) {
      follower.close();
      log.sendDelayed();
      delivery.deliver();
    }
  }

  private List<YarnReconciler.Listing> list(SchedulerView view) throws IOException {
    List<App> wanted = reconciler.toList(view, follower != null);
    if (wanted.size() > settings.maxListings() && follower == null) {
      notes.add(
          "More applications run than one poll lists, so they take turns and times are coarser;"
              + " give --log or raise --max-listings",
          wanted.size() + " applications");
    }
    List<YarnReconciler.Listing> listings = new ArrayList<>();
    long deadlineMs = rm.nowMs() + LISTING_TIME_MS;
    for (App app : wanted.subList(0, Math.min(wanted.size(), settings.maxListings()))) {
      long nowMs = rm.nowMs();
      // A slow ResourceManager must not hold up the next snapshot for a whole minute.
      if (nowMs > deadlineMs) {
        break;
      }
      reconciler.asking(app, nowMs);
      try {
        listings.add(new YarnReconciler.Listing(app, nowMs, rm.containers(app.id())));
      } catch (HttpStatusException e) {
        notes.add(
            "Cannot list an application's containers: that needs Hadoop 2.8 and the right to view"
                + " the application, or else --log",
            String.valueOf(e.getMessage()));
      }
    }
    return listings;
  }

  /** A proxy may hide this one answer; that must not stop the collector. */
  private long activeSinceMs() {
    try {
      activeSinceMs = rm.activeSinceMs();
    } catch (IOException e) {
      notes.add(
          "Cannot tell when the ResourceManager last started", String.valueOf(e.getMessage()));
    }
    return activeSinceMs;
  }

  private void readLog(SchedulerView view) throws IOException {
    readLog();
    for (App app : view.apps()) {
      if (!QueueNames.isUnresolved(app.queue())) {
        log.learn(app.id(), app.user(), app.queue(), view.askedAtMs());
      }
    }
  }

  private void readLog() throws IOException {
    if (follower == null) {
      return;
    }
    follower.readNew(
        line -> {
          log.read(line);
          delivery.deliverIfFull();
        });
    log.advanceTo(rm.nowMs());
  }

  private void commit() throws IOException {
    delivery.deliver();
    Long logReadAtMs = follower == null ? null : follower.caughtUpAtMs();
    YarnCheckpoint.of(logReadAtMs, open.all()).write(settings.stateFile(), notes);
  }
}
