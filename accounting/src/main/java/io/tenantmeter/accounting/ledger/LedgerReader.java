package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.query.History;
import io.tenantmeter.accounting.report.ClusterSpan;
import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.accounting.report.UnknownClusterException;
import io.tenantmeter.accounting.time.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a ledger's committed state while another thread goes on writing it. */
public final class LedgerReader {
  private static final int ATTEMPTS = 3;

  /**
   * How far a ledger has come.
   *
   * @param sweptOffset the last input that reports are known to include
   * @param rowsPending whether the listener still lacks rows that reports have
   */
  public record Progress(
      long sweptOffset,
      boolean rowsPending,
      long corrections,
      Map<String, Long> refusals,
      List<ClusterSpan> clusters) {}

  private final ReadOnlyByteStore store;

  public LedgerReader(ReadOnlyByteStore store) {
    this.store = store;
  }

  public Progress progress() {
    VersionedReader versioned = new VersionedReader(store);
    // Read before the metadata, so that it never claims an input whose metadata was missed.
    LedgerCounters counters = LedgerCounters.read(versioned);
    long sweptOffset = counters.offset;
    boolean rowsPending = store.firstUnder(LedgerKeys.FORGOTTEN) != null;
    List<ClusterSpan> clusters = new ArrayList<>();
    for (ClusterMetadata metadata : ClusterMetadata.readAll(versioned)) {
      if (metadata.unsweptOffset >= 0) {
        sweptOffset = Math.min(sweptOffset, metadata.unsweptOffset - 1);
      }
      rowsPending |= !metadata.isSwept() || !metadata.stale(RowSize.HOUR).isEmpty();
      if (!metadata.span.isEmpty()) {
        long startMs = Math.max(metadata.span.startMs(), metadata.coarseRowsFrom * MINUTE_MS);
        Span kept = new Span(startMs, metadata.span.endMs());
        clusters.add(ClusterSpan.of(metadata.cluster, kept, metadata.finalBeforeTime()));
      }
    }
    return new Progress(
        sweptOffset,
        rowsPending || store.firstUnder(LedgerKeys.OUTBOX) != null,
        counters.corrections,
        counters.refusals,
        clusters);
  }

  /**
   * Runs a reading on one state of a cluster. If commits keep overtaking it, it throws {@link
   * UnavailableException}: an answer from two states could be wrong in any way.
   *
   * @param lastInputOffset of the last input that there is; null if more is on its way
   */
  public <T> T read(String cluster, @Nullable Long lastInputOffset, Function<History, T> reading) {
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {

      boolean hasInput =
          lastInputOffset != null
              && LedgerCounters.read(new VersionedReader(store)).offset >= lastInputOffset;
      VersionedReader versioned = new VersionedReader(store);
      ClusterMetadata metadata = metadata(versioned, cluster);
      long metadataVersion = versioned.newestVersion();
      try {
        T answer =
            reading.apply(new StoredHistory(versioned, metadata, hasInput && metadata.isSwept()));
        if (versioned.newestVersion() == metadataVersion && keepsSameRows(metadata)) {
          return answer;
        }
      } catch (VersionedReader.OverwrittenException e) {
        // A commit came between two reads; the next attempt sees the state after it.
      }
    }
    throw new UnavailableException("The rows of cluster " + cluster + " are being replaced");
  }

  /** Deletions leave no write version, so they are looked for in the metadata. */
  private boolean keepsSameRows(ClusterMetadata then) {
    ClusterMetadata now = metadata(new VersionedReader(store), then.cluster);
    return now.generation == then.generation
        && now.minuteRowsFrom == then.minuteRowsFrom
        && now.coarseRowsFrom == then.coarseRowsFrom;
  }

  private static ClusterMetadata metadata(ReadOnlyByteStore versioned, String cluster) {
    byte[] bytes = versioned.get(LedgerKeys.metadata(cluster));
    ClusterMetadata metadata = bytes == null ? null : ClusterMetadata.read(bytes);
    if (metadata == null || metadata.span.isEmpty()) {
      throw new UnknownClusterException(cluster);
    }
    return metadata;
  }
}
