package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.ShelfReader;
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

  private final ShelfReader store;

  public LedgerReader(ShelfReader store) {
    this.store = store;
  }

  public Progress progress() {
    StampedReader shelf = new StampedReader(store);
    // Read before the heads, so that it never claims an input whose head was missed.
    Totals totals = Totals.read(shelf);
    long sweptOffset = totals.offset;
    boolean rowsPending = store.firstUnder(Keys.FORGOTTEN) != null;
    List<ClusterSpan> clusters = new ArrayList<>();
    for (Head head : Head.readAll(shelf)) {
      if (head.unsweptOffset >= 0) {
        sweptOffset = Math.min(sweptOffset, head.unsweptOffset - 1);
      }
      rowsPending |= !head.isSwept() || !head.stale(RowSize.HOUR).isEmpty();
      if (!head.span.isEmpty()) {
        long startMs = Math.max(head.span.startMs(), head.coarseRowsFrom * MINUTE_MS);
        Span kept = new Span(startMs, head.span.endMs());
        clusters.add(ClusterSpan.of(head.cluster, kept, head.finalBeforeTime()));
      }
    }
    return new Progress(
        sweptOffset,
        rowsPending || store.firstUnder(Keys.OUTBOX) != null,
        totals.corrections,
        totals.refusals,
        clusters);
  }

  /**
   * Runs a reading on one state of a cluster. If commits keep overtaking it, the last answer
   * stands, marked as not caught up.
   *
   * @param lastInputOffset of the last input that there is; null if more is on its way
   */
  public <T> T read(String cluster, @Nullable Long lastInputOffset, Function<History, T> reading) {
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      boolean last = attempt == ATTEMPTS;
      boolean hasInput =
          lastInputOffset != null
              && Totals.read(new StampedReader(store)).offset >= lastInputOffset;
      StampedReader shelf = new StampedReader(store);
      Head head = head(shelf, cluster);
      long headStamp = shelf.newestStamp();
      try {
        T answer =
            reading.apply(new StoredHistory(shelf, head, hasInput && head.isSwept() && !last));
        if ((last || shelf.newestStamp() == headStamp) && keepsSameRows(head)) {
          return answer;
        }
      } catch (StampedReader.OverwrittenException e) {
        // A commit came between two reads; the next attempt sees the state after it.
      }
    }
    throw new UnavailableException("The rows of cluster " + cluster + " are being replaced");
  }

  /** Deletions leave no stamp, so they are looked for in the head. */
  private boolean keepsSameRows(Head then) {
    Head now = head(new StampedReader(store), then.cluster);
    return now.generation == then.generation
        && now.minuteRowsFrom == then.minuteRowsFrom
        && now.coarseRowsFrom == then.coarseRowsFrom;
  }

  private static Head head(ShelfReader shelf, String cluster) {
    byte[] bytes = shelf.get(Keys.head(cluster));
    Head head = bytes == null ? null : Head.read(bytes);
    if (head == null || head.span.isEmpty()) {
      throw new UnknownClusterException(cluster);
    }
    return head;
  }
}
