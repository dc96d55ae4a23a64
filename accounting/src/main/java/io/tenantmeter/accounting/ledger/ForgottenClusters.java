package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.WindowRows;
import io.tenantmeter.accounting.time.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Deletes the data of forgotten generations in steps, and has their published rows removed. */
final class ForgottenClusters {
  private static final int RUNS_PER_STEP = 32;

  private final SortedByteStore store;
  private final Outbox outbox;
  private boolean any = true;

  ForgottenClusters(SortedByteStore store, Outbox outbox) {
    this.store = store;
    this.outbox = outbox;
  }

  void add(ClusterMetadata metadata) {
    store.put(metadata.keys.forgotten(), metadata.toBytes());
    any = true;
  }

  /** Tells whether there was anything to do. */
  boolean step() {
    ReadOnlyByteStore.Entry first = any ? store.firstUnder(LedgerKeys.FORGOTTEN) : null;
    any = first != null;
    if (first != null) {
      ClusterMetadata metadata = ClusterMetadata.read(first.value());
      byte[] all = metadata.keys.all();
      if (!withdrawRows(metadata)
          && store.deleteRange(all, ReadOnlyByteStore.after(all), Expiry.KEYS_PER_STEP)) {
        store.delete(first.key());
      }
    }
    return any;
  }

  /** Withdraws the first few published runs, and tells whether there were any. */
  private boolean withdrawRows(ClusterMetadata metadata) {
    for (RowSize size : RowSize.values()) {
      for (Scope scope : Scope.values()) {
        if (outbox.wants(size, scope) && withdrawRows(metadata, size, scope)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean withdrawRows(ClusterMetadata metadata, RowSize size, Scope scope) {
    long end = metadata.writtenUntil(size);
    List<WindowRun> starts = new ArrayList<>();
    store.scan(
        metadata.keys.rows(size, scope, 0),
        metadata.keys.rows(size, scope, end),
        (key, windowRows) ->
            starts.add(new WindowRun(new Range(LedgerKeys.lastMinute(key), end), windowRows))
                && starts.size() <= RUNS_PER_STEP);
    for (int i = 0; i < Math.min(starts.size(), RUNS_PER_STEP); i++) {
      long from = starts.get(i).windows().from();
      Range windows =
          new Range(from, i + 1 < starts.size() ? starts.get(i + 1).windows().from() : end);
      Set<String> tenants =
          WindowRows.changedTenants(starts.get(i).windowRows(), WindowRows.NO_ROWS);
      outbox.removed(metadata, new Outbox.Change(metadata.cluster, size, scope, windows, tenants));
      store.delete(metadata.keys.rows(size, scope, from));
    }
    return !starts.isEmpty();
  }
}
