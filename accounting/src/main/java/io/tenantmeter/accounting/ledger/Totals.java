package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.model.Counts;
import java.util.Map;
import java.util.TreeMap;

/** The counters of a whole ledger. They outlive any one cluster. */
final class Totals {
  /** Of the last input taken in; -1 before the first. */
  long offset = -1;

  long stamp;
  long rowRevision;
  long outboxSequence;
  long corrections;

  /** Inputs that did not count in full, by cause. */
  final Map<String, Long> refusals = new TreeMap<>();

  static Totals read(ShelfReader shelf) {
    Totals totals = new Totals();
    byte[] bytes = shelf.get(Keys.TOTALS);
    if (bytes != null) {
      ByteReader in = new ByteReader(bytes);
      totals.offset = in.signed();
      totals.stamp = in.unsigned();
      totals.rowRevision = in.unsigned();
      totals.outboxSequence = in.unsigned();
      totals.corrections = in.unsigned();
      totals.refusals.putAll(Counts.read(in));
    }
    return totals;
  }

  void write(Shelf shelf) {
    ByteWriter out = new ByteWriter().signed(offset).unsigned(stamp).unsigned(rowRevision);
    Counts.write(out.unsigned(outboxSequence).unsigned(corrections), refusals);
    shelf.put(Keys.TOTALS, out.toBytes());
  }
}
