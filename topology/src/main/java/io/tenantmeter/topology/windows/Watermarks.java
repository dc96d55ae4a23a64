package io.tenantmeter.topology.windows;

import io.tenantmeter.accounting.facts.Facts;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Span;
import io.tenantmeter.topology.wire.ToWindows;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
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

  private final Map<String, Map<String, Progress>> bySourceByCluster = new HashMap<>();

  void note(ToWindows.NewFacts facts, long wallMs) {
    Map<String, Progress> sources =
        bySourceByCluster.computeIfAbsent(facts.batch().cluster(), unused -> new HashMap<>());
    Span span = facts.batch().span();
    if (!facts.behind() || span.endMs() > wallMs - LIVE_MS) {
      sources.remove(facts.source());
    } else if (!span.isEmpty()) {
      sources.merge(
          facts.source(),
          new Progress(span.endMs(), wallMs),
          (old, now) -> new Progress(Math.max(old.eventMs, now.eventMs), wallMs));
    }
  }

  /**
   * Stays back by a sample's period, since samples still to come add to the minutes before them.
   */
  long minute(String cluster, long wallMs) {
    Collection<Progress> sources = bySourceByCluster.getOrDefault(cluster, Map.of()).values();
    if (sources.stream().noneMatch(progress -> progress.heardWallMs > wallMs - IDLE_MS)) {
      return Long.MAX_VALUE;
    }
    return sources.stream()
        .filter(progress -> progress.heardWallMs > wallMs - TURN_MS)
        .mapToLong(progress -> Minutes.of(progress.eventMs - Facts.LONGEST_TALLIED_MS))
        .min()
        .orElse(Long.MAX_VALUE);
  }
}
