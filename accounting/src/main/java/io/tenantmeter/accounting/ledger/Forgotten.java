package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.sums.Block;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.time.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Deletes the data of forgotten generations in steps, and has their published rows removed. */
final class Forgotten {
  private static final int RUNS_PER_STEP = 32;

  private final Shelf shelf;
  private final Outbox outbox;
  private boolean any = true;

  Forgotten(Shelf shelf, Outbox outbox) {
    this.shelf = shelf;
    this.outbox = outbox;
  }

  void add(Head head) {
    shelf.put(head.keys.forgotten(), head.toBytes());
    any = true;
  }

  /** Tells whether there was anything to do. */
  boolean step() {
    ShelfReader.Entry first = any ? shelf.firstUnder(Keys.FORGOTTEN) : null;
    any = first != null;
    if (first != null) {
      Head head = Head.read(first.value());
      byte[] all = head.keys.all();
      if (!withdrawRows(head)
          && shelf.deleteRange(all, ShelfReader.after(all), Expiry.KEYS_PER_STEP)) {
        shelf.delete(first.key());
      }
    }
    return any;
  }

  /** Withdraws the first few published runs, and tells whether there were any. */
  private boolean withdrawRows(Head head) {
    for (RowSize size : RowSize.values()) {
      for (Scope scope : Scope.values()) {
        if (outbox.wants(size, scope) && withdrawRows(head, size, scope)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean withdrawRows(Head head, RowSize size, Scope scope) {
    long end = head.writtenUntil(size);
    List<Run> starts = new ArrayList<>();
    shelf.scan(
        head.keys.rows(size, scope, 0),
        head.keys.rows(size, scope, end),
        (key, block) ->
            starts.add(new Run(new Range(Keys.lastMinute(key), end), block))
                && starts.size() <= RUNS_PER_STEP);
    for (int i = 0; i < Math.min(starts.size(), RUNS_PER_STEP); i++) {
      long from = starts.get(i).windows().from();
      Range windows =
          new Range(from, i + 1 < starts.size() ? starts.get(i + 1).windows().from() : end);
      Set<String> tenants = Block.changedTenants(starts.get(i).block(), Block.NO_ROWS);
      outbox.removed(head, new Outbox.Change(head.cluster, size, scope, windows, tenants));
      shelf.delete(head.keys.rows(size, scope, from));
    }
    return !starts.isEmpty();
  }
}
