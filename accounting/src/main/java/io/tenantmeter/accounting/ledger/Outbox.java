package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.query.Rows;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.Sums;
import io.tenantmeter.accounting.sums.WindowRows;
import io.tenantmeter.accounting.time.Range;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Passes changed rows to the listener. One event can change a year of windows, so a long run is
 * noted in the store and sent in slices, while reports already have it. A note names rows and not
 * their content, so that notes can overlap and be sent in any order.
 */
final class Outbox {
  private static final int ROWS_PER_STEP = 2000;

  /** Some tenants' rows in each window of a range. */
  record Change(String cluster, RowSize size, Scope scope, Range windows, Set<String> tenants) {
    Change within(Range range) {
      return new Change(cluster, size, scope, windows.intersect(range), tenants);
    }

    /** Its newest windows, as many as make one step. */
    Range firstStep() {
      long minutes = (long) Math.max(1, ROWS_PER_STEP / tenants.size()) * size.minutes();
      return new Range(Math.max(windows.from(), windows.to() - minutes), windows.to());
    }

    byte[] toBytes() {
      ByteWriter out = new ByteWriter().text(cluster).text(size.name()).text(scope.name());
      out.unsigned(windows.from()).unsigned(windows.to());
      tenants.forEach(out::text);
      return out.toBytes();
    }

    static Change read(byte[] bytes) {
      ByteReader in = new ByteReader(bytes);
      Change change =
          new Change(
              in.text(),
              RowSize.valueOf(in.text()),
              Scope.valueOf(in.text()),
              new Range(in.unsigned(), in.unsigned()),
              new HashSet<>());
      while (in.hasMore()) {
        change.tenants.add(in.text());
      }
      return change;
    }
  }

  private final SortedByteStore store;
  private final LedgerCounters counters;
  private final Retention retention;
  private final LedgerListener listener;
  private final Function<String, ClusterMetadata> metadataByCluster;

  /** No note lies below this; scans start here, to pass over the store's tombstones. */
  private long firstSequence;

  Outbox(
      SortedByteStore store,
      LedgerCounters counters,
      Retention retention,
      LedgerListener listener,
      Function<String, ClusterMetadata> metadataByCluster) {
    this.store = store;
    this.counters = counters;
    this.retention = retention;
    this.listener = listener;
    this.metadataByCluster = metadataByCluster;
  }

  boolean wants(RowSize size, Scope scope) {
    return listener.wantsRows(size, scope);
  }

  /** Sends a change whose new rows are at hand, or notes it if it is long. */
  void changed(ClusterMetadata metadata, Change change, WindowRows windowRows, Rows rows) {
    Change recent = recent(metadata, change);
    if (recent != null && recent.firstStep().equals(recent.windows)) {
      send(recent, windowRows, rows);
    } else if (recent != null) {
      note(recent);
    }
  }

  /** Notes rows of a forgotten generation, so that each is removed or replaced. */
  void removed(ClusterMetadata forgotten, Change change) {
    Change recent = recent(forgotten, change);
    if (recent != null) {
      note(recent);
    }
  }

  /** Sends part of the oldest note, whose rest goes to the back. Tells whether there was one. */
  boolean step() {
    if (firstSequence == counters.outboxSequence) {
      return false;
    }
    byte[] key = LedgerKeys.outbox(firstSequence);
    byte[] note = store.get(key);
    if (note == null) {
      skipToFirstNote();
      return true;
    }
    store.delete(key);
    firstSequence++;
    Change noted = Change.read(note);
    ClusterMetadata metadata = metadataByCluster.apply(noted.cluster);
    Change change = noted.within(metadata.kept(noted.size));
    if (!change.windows.isEmpty()) {
      Range step = change.firstStep();
      sendStored(new RowReader(store, metadata), change.within(step));
      if (step.from() > change.windows.from()) {
        note(change.within(new Range(0, step.from())));
      }
    }
    return true;
  }

  private void skipToFirstNote() {
    ReadOnlyByteStore.Entry first = store.firstUnder(LedgerKeys.OUTBOX);
    firstSequence =
        first == null
            ? counters.outboxSequence
            : ByteBuffer.wrap(first.key()).getLong(LedgerKeys.OUTBOX.length);
  }

  /**
   * Leaves out windows older than any row is kept, so that a stray old event cannot flood a topic.
   */
  private @Nullable Change recent(ClusterMetadata metadata, Change change) {
    long from = change.size.floor(metadata.beforeLatest(retention.coarseRows()));
    Change recent = change.within(new Range(from, Long.MAX_VALUE));
    return recent.tenants.isEmpty() || recent.windows.isEmpty() ? null : recent;
  }

  private void note(Change change) {
    store.put(LedgerKeys.outbox(counters.outboxSequence++), change.toBytes());
  }

  private void sendStored(RowReader reader, Change change) {
    for (WindowRun cluster : reader.runs(change.size, Scope.CLUSTER, change.windows)) {
      Rows rows = new Rows(WindowRows.clusterRow(cluster.windowRows()));
      for (WindowRun run : reader.runs(change.size, change.scope, cluster.windows())) {
        WindowRows windowRows = new WindowRows();
        windowRows.add(run.windowRows(), change.tenants::contains, 1, 0);
        send(change.within(run.windows()), windowRows, rows);
      }
    }
  }

  private void send(Change change, WindowRows windowRows, Rows rows) {
    for (String tenant : change.tenants) {
      String name = change.scope == Scope.CLUSTER ? change.cluster : tenant;
      Sums sums = windowRows.rows().get(tenant);
      var content = sums == null ? null : new LedgerListener.Content(rows.tenant(name, sums), sums);
      for (long at = change.windows.from(); at < change.windows.to(); at += change.size.minutes()) {
        listener.row(
            new LedgerListener.Row(
                change.cluster,
                change.size,
                change.scope,
                name,
                at,
                ++counters.rowRevision,
                content));
      }
    }
  }
}
