package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import io.tenantmeter.accounting.query.Rows;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.Sums;
import io.tenantmeter.accounting.sums.WindowRows;
import io.tenantmeter.accounting.time.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces one cluster's rows, and passes on those that changed. */
final class RowWriter {
  private final SortedByteStore store;
  private final ClusterMetadata metadata;
  private final RowReader reader;
  private final Outbox outbox;

  RowWriter(SortedByteStore store, ClusterMetadata metadata, Outbox outbox) {
    this.store = store;
    this.metadata = metadata;
    this.outbox = outbox;
    reader = new RowReader(store, metadata);
  }

  /** Gives each window of a range the same rows, in every scope. Tells whether any changed. */
  boolean rewrite(RowSize size, Range range, Map<Scope, WindowRows> rowsByScope) {
    Sums cluster = requireNonNull(rowsByScope.get(Scope.CLUSTER)).rows().get(Scope.CLUSTER_ROW);
    Rows rows = new Rows(cluster == null ? new Sums() : cluster);
    // A published row holds means, so it changes with what they are divided by.
    boolean divisorsChanged =
        reader.runs(size, Scope.CLUSTER, range).stream()
            .anyMatch(old -> !rows.dividesAs(new Rows(WindowRows.clusterRow(old.windowRows()))));
    boolean changed = false;
    for (var entry : rowsByScope.entrySet()) {
      Scope scope = entry.getKey();
      byte[] windowRows = entry.getValue().toBytes();
      List<WindowRun> before = reader.runs(size, scope, range);
      changed |= replace(size, scope, before, new WindowRun(range, windowRows));
      if (outbox.wants(size, scope)) {
        for (WindowRun old : before) {
          Set<String> tenants = WindowRows.changedTenants(old.windowRows(), windowRows);
          if (divisorsChanged) {
            tenants.addAll(entry.getValue().rows().keySet());
          }
          Outbox.Change change =
              new Outbox.Change(metadata.cluster, size, scope, old.windows(), tenants);
          outbox.changed(metadata, change, entry.getValue(), rows);
        }
      }
    }
    metadata.wroteUntil(size, range.to());
    return changed;
  }

  private boolean replace(RowSize size, Scope scope, List<WindowRun> before, WindowRun after) {
    Range range = after.windows();
    long writtenUntil = metadata.writtenUntil(size);
    if (range.to() <= writtenUntil
        && before.stream().allMatch(old -> Arrays.equals(old.windowRows(), after.windowRows()))) {
      return false;
    }
    if (range.to() < writtenUntil) {
      byte[] next = metadata.keys.rows(size, scope, range.to());
      if (store.get(next) == null) {
        store.put(next, before.get(before.size() - 1).windowRows());
      }
    } else if (writtenUntil > 0 && range.from() > writtenUntil) {
      store.put(metadata.keys.rows(size, scope, writtenUntil), WindowRows.NO_ROWS);
    }
    for (WindowRun old : before.subList(1, before.size())) {
      store.delete(metadata.keys.rows(size, scope, old.windows().from()));
    }
    store.put(metadata.keys.rows(size, scope, range.from()), after.windowRows());
    return true;
  }
}
