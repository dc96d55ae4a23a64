package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.query.Rows;
import io.tenantmeter.accounting.sums.Block;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.Sums;
import io.tenantmeter.accounting.time.Range;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces one cluster's rows, and passes on those that changed. */
final class RowWriter {
  private final Shelf shelf;
  private final Head head;
  private final RowReader reader;
  private final Outbox outbox;

  RowWriter(Shelf shelf, Head head, Outbox outbox) {
    this.shelf = shelf;
    this.head = head;
    this.outbox = outbox;
    reader = new RowReader(shelf, head);
  }

  /** Gives each window of a range the same rows, in every scope. Tells whether any changed. */
  boolean rewrite(RowSize size, Range range, Map<Scope, Block> blocks) {
    Sums cluster = requireNonNull(blocks.get(Scope.CLUSTER)).rows().get(Scope.CLUSTER_ROW);
    Rows rows = new Rows(cluster == null ? new Sums() : cluster);
    // A published row holds means, so it changes with what they are divided by.
    boolean divisorsChanged =
        reader.runs(size, Scope.CLUSTER, range).stream()
            .anyMatch(old -> !rows.dividesAs(new Rows(Block.clusterRow(old.block()))));
    boolean changed = false;
    for (var entry : blocks.entrySet()) {
      Scope scope = entry.getKey();
      byte[] block = entry.getValue().toBytes();
      List<Run> before = reader.runs(size, scope, range);
      changed |= replace(size, scope, before, new Run(range, block));
      if (outbox.wants(size, scope)) {
        for (Run old : before) {
          Set<String> tenants = Block.changedTenants(old.block(), block);
          if (divisorsChanged) {
            tenants.addAll(entry.getValue().rows().keySet());
          }
          Outbox.Change change =
              new Outbox.Change(head.cluster, size, scope, old.windows(), tenants);
          outbox.changed(head, change, entry.getValue(), rows);
        }
      }
    }
    head.wroteUntil(size, range.to());
    return changed;
  }

  private boolean replace(RowSize size, Scope scope, List<Run> before, Run after) {
    Range range = after.windows();
    long writtenUntil = head.writtenUntil(size);
    if (range.to() <= writtenUntil
        && before.stream().allMatch(old -> Arrays.equals(old.block(), after.block()))) {
      return false;
    }
    if (range.to() < writtenUntil) {
      byte[] next = head.keys.rows(size, scope, range.to());
      if (shelf.get(next) == null) {
        shelf.put(next, before.get(before.size() - 1).block());
      }
    } else if (writtenUntil > 0 && range.from() > writtenUntil) {
      shelf.put(head.keys.rows(size, scope, writtenUntil), Block.NO_ROWS);
    }
    for (Run old : before.subList(1, before.size())) {
      shelf.delete(head.keys.rows(size, scope, old.windows().from()));
    }
    shelf.put(head.keys.rows(size, scope, range.from()), after.block());
    return true;
  }
}
