package io.tenantmeter.benchmarks;

import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.accounting.report.UnknownClusterException;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Events that can be told apart in a report: rejections, each with a reason of its own. A thread
 * asks for reports and notes when each reason first shows.
 */
final class Probes implements AutoCloseable {
  private static final String QUEUE = "root.probes";
  private static final long POLL_MS = 100;

  private final Reports reports;
  private final String cluster;
  private final Map<String, Long> dueMsByReason = new ConcurrentHashMap<>();
  private final Collection<Long> delayNanos = new ConcurrentLinkedQueue<>();
  private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> watching;
  private int sent;

  Probes(Reports reports, String cluster) {
    this.reports = reports;
    this.cluster = cluster;
    watching = watcher.scheduleWithFixedDelay(this::look, POLL_MS, POLL_MS, TimeUnit.MILLISECONDS);
  }

  /** Its delay counts from when it was due, so a sender that is held up hides nothing. */
  Event next(long dueMs) {
    String name = "probe" + sent++;
    dueMsByReason.put(name, dueMs);
    ContainerEvent event = new ContainerEvent();
    event.setType(EventType.REJECTED);
    event.setTime(dueMs);
    event.setCluster(cluster);
    event.setContainerId(name);
    event.setQueue(QUEUE);
    event.setUser("probes");
    event.setVcores(1.0);
    event.setMemoryMb(1024L);
    event.setReason(name);
    return Event.of(event);
  }

  boolean allSeen() throws ExecutionException, InterruptedException {
    if (watching.isDone()) {
      watching.get();
    }
    return delayNanos.size() == sent;
  }

  Latencies latencies() {
    return Latencies.of(delayNanos);
  }

  @Override
  public void close() {
    watcher.shutdownNow();
  }

  private void look() {
    List<TenantRow> rows;
    try {
      rows = reports.report(cluster, Query.ALL).tenants();
    } catch (UnknownClusterException | UnavailableException e) {
      // The cluster is unknown until its first event is in. Either way, the wait counts.
      return;
    }
    long nowMs = System.currentTimeMillis();
    rows.stream()
        .flatMap(row -> row.rejections().keySet().stream())
        .flatMap(reason -> Stream.ofNullable(dueMsByReason.remove(reason)))
        .forEach(dueMs -> delayNanos.add(TimeUnit.MILLISECONDS.toNanos(nowMs - dueMs)));
  }
}
