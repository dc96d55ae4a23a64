package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Range;
import io.tenantmeter.accounting.time.Ranges;
import io.tenantmeter.accounting.time.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a ledger knows about one cluster beside its deltas and rows. Times are minutes unless named.
 */
final class ClusterMetadata {
  /** More ranges than this are joined: a little more is swept, and the metadata stays small. */
  private static final int MAX_STALE_RANGES = 512;

  final String cluster;
  final long generation;
  final LedgerKeys keys;
  final RecentChanges recentChanges = new RecentChanges();

  Span span = Span.EMPTY;

  /** How far the rows reach, which lags the span until its last minute is swept. */
  long sweptEndMs;

  long chunkCount;

  /** The first input since the last time that every minute was swept; -1 if they all are. */
  long unsweptOffset = -1;

  /** 0 while nothing is final. */
  long finalBefore;

  long minuteRowsFrom;
  long coarseRowsFrom;

  /** Whether data from before those three is still to be deleted. */
  boolean expiring;

  private final Map<RowSize, Ranges> stale = new EnumMap<>(RowSize.class);
  private final Map<RowSize, Long> writtenUntil = new EnumMap<>(RowSize.class);

  ClusterMetadata(String cluster, long generation) {
    this.cluster = cluster;
    this.generation = generation;
    keys = new LedgerKeys(cluster, generation);
    for (RowSize size : RowSize.values()) {
      stale.put(size, new Ranges());
    }
  }

  /** Minutes to sweep, or coarser windows to add up again from finer ones. */
  Ranges stale(RowSize size) {
    return requireNonNull(stale.get(size));
  }

  /** No window of this size has rows from here on. */
  long writtenUntil(RowSize size) {
    return writtenUntil.getOrDefault(size, 0L);
  }

  void wroteUntil(RowSize size, long minute) {
    writtenUntil.merge(size, minute, Math::max);
  }

  /** The windows of a size that are not past their retention. */
  Range kept(RowSize size) {
    return new Range(size == RowSize.MINUTE ? minuteRowsFrom : coarseRowsFrom, Long.MAX_VALUE);
  }

  /** The minute that lies a period before the latest event. */
  long beforeLatest(Duration period) {
    return Minutes.of(span.endMs() - period.toMillis());
  }

  boolean isSwept() {
    return stale(RowSize.MINUTE).isEmpty();
  }

  @Nullable Instant finalBeforeTime() {
    return finalBefore == 0 ? null : Minutes.start(finalBefore);
  }

  byte[] toBytes() {
    ByteWriter out = new ByteWriter().text(cluster).unsigned(generation);
    out.signed(span.startMs()).signed(span.endMs()).unsigned(sweptEndMs).unsigned(chunkCount);
    out.signed(unsweptOffset).unsigned(finalBefore);
    out.unsigned(minuteRowsFrom).unsigned(coarseRowsFrom).flag(expiring);
    for (RowSize size : RowSize.values()) {
      stale(size).coarsen(MAX_STALE_RANGES);
      stale(size).write(out.unsigned(writtenUntil(size)));
    }
    recentChanges.write(out);
    return out.toBytes();
  }

  static ClusterMetadata read(byte[] bytes) {
    ByteReader in = new ByteReader(bytes);
    ClusterMetadata metadata = new ClusterMetadata(in.text(), in.unsigned());
    metadata.span = new Span(in.signed(), in.signed());
    metadata.sweptEndMs = in.unsigned();
    metadata.chunkCount = in.unsigned();
    metadata.unsweptOffset = in.signed();
    metadata.finalBefore = in.unsigned();
    metadata.minuteRowsFrom = in.unsigned();
    metadata.coarseRowsFrom = in.unsigned();
    metadata.expiring = in.flag();
    for (RowSize size : RowSize.values()) {
      metadata.wroteUntil(size, in.unsigned());
      metadata.stale(size).read(in);
    }
    metadata.recentChanges.read(in);
    return metadata;
  }

  static List<ClusterMetadata> readAll(ReadOnlyByteStore store) {
    List<ClusterMetadata> metadataByCluster = new ArrayList<>();
    store.scanPrefix(LedgerKeys.METADATA, (key, value) -> metadataByCluster.add(read(value)));
    return metadataByCluster;
  }
}
