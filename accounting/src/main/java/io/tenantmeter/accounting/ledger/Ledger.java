package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.deltas.DeltaBatch;
import io.tenantmeter.accounting.deltas.DeltaChunk;
import io.tenantmeter.accounting.model.Counts;
import io.tenantmeter.accounting.model.OwnerPool;
import io.tenantmeter.accounting.time.Range;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The stored history of some clusters. Each method leaves everything in the store before it
 * returns, so the caller may commit between any two calls.
 */
public final class Ledger {
  /** What remains after a call to {@link #work}. */
  public enum Backlog {
    NONE,
    /** Work that waits for the watermark, or for the open hour's turn. */
    WAITING,
    /** Work that a slice had no time for. */
    READY
  }

  private final VersionedStore store;
  private final Retention retention;
  private final LedgerListener listener;
  private final LedgerCounters counters;
  private final Outbox outbox;
  private final ForgottenClusters forgotten;
  private final OwnerPool owners = new OwnerPool();
  private final Map<String, ClusterMetadata> metadataByCluster = new HashMap<>();
  private final Map<String, Sweeper> sweepers = new HashMap<>();

  /** The clusters that may have work, in the order of their turns. */
  private final Set<String> busy = new LinkedHashSet<>();

  public Ledger(SortedByteStore raw, Retention retention, LedgerListener listener) {
    store = new VersionedStore(raw);
    this.retention = retention;
    this.listener = listener;
    counters = LedgerCounters.read(store);
    outbox = new Outbox(store, counters, retention, listener, this::metadata);
    forgotten = new ForgottenClusters(store, outbox);
    ClusterMetadata.readAll(store)
        .forEach(metadata -> metadataByCluster.put(metadata.cluster, metadata));
    busy.addAll(metadataByCluster.keySet());
  }

  /** Of the last input that was taken in; -1 before the first. */
  public long offset() {
    return counters.offset;
  }

  /**
   * Stores deltas; those from before the cluster was last forgotten are forgotten with it. False if
   * usage or a snapshot among them was left out, because its time became final on its way here.
   */
  public boolean accept(long offset, DeltaBatch batch, long wallMs) {
    begin(wallMs);
    counters.offset = offset;
    ClusterMetadata metadata = metadata(batch.cluster());
    List<DeltaChunk> tooLate = new ArrayList<>();
    if (batch.generation() == metadata.generation) {
      long earliest = new DeltaStore(store, metadata, owners).append(batch, tooLate::add);
      metadata.recentChanges.note(earliest, wallMs, retention.settlingPeriod());
      metadata.unsweptOffset = metadata.unsweptOffset < 0 ? offset : metadata.unsweptOffset;
      busy.add(metadata.cluster);
      save(metadata);
    }
    counters.write(store);
    return tooLate.isEmpty();
  }

  public void countRefusal(long offset, String cause, long wallMs) {
    begin(wallMs);
    counters.offset = offset;
    Counts.add(counters.refusals, cause, 1);
    counters.write(store);
  }

  /** Starts a cluster anew, under its next generation; the old one is deleted by later work. */
  public void forget(long offset, String cluster, long wallMs) {
    begin(wallMs);
    counters.offset = offset;
    ClusterMetadata old = metadata(cluster);
    ClusterMetadata next = new ClusterMetadata(cluster, old.generation + 1);
    forgotten.add(old);
    metadataByCluster.put(cluster, next);
    sweepers.remove(cluster);
    save(next);
    listener.finality(cluster, next.generation, 0);
    counters.write(store);
  }

  /**
   * Moves final times forward. Tells whether there is now something for {@link #work} to delete.
   */
  public boolean advanceFinalTime(long wallMs) {
    boolean anyMoved = false;
    for (ClusterMetadata metadata : metadataByCluster.values()) {
      if (!metadata.span.isEmpty() && new Expiry(store, metadata).advance(retention, wallMs)) {
        begin(wallMs);
        save(metadata);
        counters.write(store);
        listener.finality(metadata.cluster, metadata.generation, metadata.finalBefore * MINUTE_MS);
        busy.add(metadata.cluster);
        anyMoved = true;
      }
    }
    return anyMoved;
  }

  /** Sweeps, rolls up, publishes and deletes, each for one slice. */
  public Backlog work(WorkSchedule schedule, long wallMs) {
    begin(wallMs);
    boolean ready = false;
    BooleanSupplier round = schedule.slice();
    int turns = busy.size();
    for (boolean first = true; turns > 0 && (first || round.getAsBoolean()); first = false) {
      ClusterMetadata metadata = metadata(busy.iterator().next());
      busy.remove(metadata.cluster);
      boolean unfinished = !metadata.span.isEmpty() && work(metadata, schedule);
      if (unfinished || !metadata.isSwept() || !metadata.stale(RowSize.HOUR).isEmpty()) {
        busy.add(metadata.cluster);
      }
      ready |= unfinished;
      turns--;
    }
    ready |= turns > 0;
    ready |= repeat(schedule, forgotten::step);
    ready |= repeat(schedule, outbox::step);
    counters.write(store);
    if (ready) {
      return Backlog.READY;
    }
    return busy.isEmpty() ? Backlog.NONE : Backlog.WAITING;
  }

  private boolean work(ClusterMetadata metadata, WorkSchedule schedule) {
    RowWriter rows = new RowWriter(store, metadata, outbox);
    Sweeper sweeper =
        sweepers.computeIfAbsent(
            metadata.cluster,
            unused ->
                new Sweeper(
                    store, metadata, counters, new DeltaStore(store, metadata, owners), rows));
    Rollups rollups = new Rollups(store, metadata, rows);
    long watermark = schedule.watermarkMinute(metadata.cluster);
    // Live minutes go first, so that a correction of old ones does not hold them up.
    Range live = new Range(sweeper.firstLiveMinute(), watermark);
    Range old = new Range(0, Math.min(live.from(), watermark));
    boolean unfinished = repeat(schedule, () -> sweeper.step(live));
    unfinished |= repeat(schedule, () -> sweeper.step(old));
    sweeper.pause();
    unfinished |= metadata.stale(RowSize.MINUTE).firstOr(watermark) < watermark;
    unfinished |= repeat(schedule, () -> rollups.step(schedule.refreshOpenHour()));
    unfinished |= repeat(schedule, new Expiry(store, metadata)::step);
    save(metadata);
    return unfinished;
  }

  /** Takes at least one step, and tells whether the slice ended before the steps did. */
  private static boolean repeat(WorkSchedule schedule, BooleanSupplier step) {
    BooleanSupplier slice = schedule.slice();
    while (step.getAsBoolean()) {
      if (!slice.getAsBoolean()) {
        return true;
      }
    }
    return false;
  }

  private void begin(long wallMs) {
    store.setWriteVersion(++counters.writeVersion);
    // Tied to the clock, so that revisions still grow if the stores are ever rebuilt from nothing.
    counters.rowRevision = Math.max(counters.rowRevision, wallMs * 1000);
  }

  private void save(ClusterMetadata metadata) {
    if (metadata.isSwept()) {
      metadata.unsweptOffset = -1;
    }
    store.put(LedgerKeys.metadata(metadata.cluster), metadata.toBytes());
  }

  private ClusterMetadata metadata(String cluster) {
    return metadataByCluster.computeIfAbsent(cluster, name -> new ClusterMetadata(name, 0));
  }
}
