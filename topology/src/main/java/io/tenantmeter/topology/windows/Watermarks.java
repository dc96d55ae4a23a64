package io.tenantmeter.topology.windows;

import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Span;
import io.tenantmeter.topology.messages.DeltaMessage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * How far each input partition has come while it works through a backlog. Sweeping past the slowest
 * would only be done again, so it waits; a partition that goes quiet steps aside.
 */
final class Watermarks {
  private static final long IDLE_MS = 2000;

  /** While others are still heard, a partition may only be waiting for its turn. */
  private static final long TURN_MS = 10_000;

  /** Events this near the wall clock are live, whatever their records' timestamps say. */
  private static final long LIVE_MS = Duration.ofMinutes(2).toMillis();

  private record Progress(long eventMs, long heardWallMs) {}

  /** One cluster's partitions that are behind, and since when some have been. */
  private record Backlog(long sinceWallMs, Map<String, Progress> bySource) {
    List<Progress> heardAfter(long wallMs) {
      return bySource.values().stream().filter(progress -> progress.heardWallMs > wallMs).toList();
    }
  }

  private final Map<String, Backlog> byCluster = new HashMap<>();

  void note(DeltaMessage.NewDeltas deltas, long wallMs) {
    String cluster = deltas.batch().cluster();
    Backlog backlog = byCluster.get(cluster);
    if (backlog == null || backlog.heardAfter(wallMs - TURN_MS).isEmpty()) {
      backlog = new Backlog(wallMs, new HashMap<>());
      byCluster.put(cluster, backlog);
    }
    Span span = deltas.batch().span();
    if (!deltas.behind() || span.endMs() > wallMs - LIVE_MS) {
      backlog.bySource.remove(deltas.source());
    } else if (!span.isEmpty()) {
      backlog.bySource.merge(
          deltas.source(),
          new Progress(span.endMs(), wallMs),
          (old, now) -> new Progress(Math.max(old.eventMs, now.eventMs), wallMs));
    }
  }

  /**
   * Stays back by a sample's period, since samples still to come add to the minutes before them.
   *
   * @param busyWallMs when this instance last took in a backlog, which keeps it from hearing deltas
   */
  long minute(String cluster, long wallMs, long busyWallMs) {
    Backlog backlog = byCluster.get(cluster);
    long quietMs = busyWallMs > wallMs - IDLE_MS ? TURN_MS : IDLE_MS;
    if (backlog == null || backlog.heardAfter(wallMs - quietMs).isEmpty()) {
      return Long.MAX_VALUE;
    }
    if (backlog.sinceWallMs > wallMs - TURN_MS) {
      // Some partitions may not have had their first turn.
      return 0;
    }
    return backlog.heardAfter(wallMs - TURN_MS).stream()
        .mapToLong(progress -> Minutes.of(progress.eventMs - Deltas.LONGEST_SUMMED_MS))
        .min()
        .orElseThrow();
  }
}
