package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.ShelfReader;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link StampedShelf} wrote. A query makes many reads while commits go on, so it
 * notes the newest stamp that it meets: one newer than its cluster's head means that it saw two
 * states.
 */
class StampedReader implements ShelfReader {
  static final int FORMAT = 1;

  private final ShelfReader store;
  private long newestStamp;

  StampedReader(ShelfReader store) {
    this.store = store;
  }

  /** Where one part of a split value lies. */
  static byte[] partKey(long stamp, long serial, int part) {
    return new ByteWriter().oneByte('P').sortable(stamp).unsigned(serial).unsigned(part).toBytes();
  }

  long newestStamp() {
    return newestStamp;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    byte[] stored = store.get(key);
    return stored == null ? null : unwrap(stored);
  }

  @Override
  public void scan(byte[] from, byte[] to, Visitor visitor) {
    store.scan(from, to, (key, stored) -> visitor.visit(key, unwrap(stored)));
  }

  @Override
  public @Nullable Entry last(byte[] from, byte[] to) {
    Entry stored = store.last(from, to);
    return stored == null ? null : new Entry(stored.key(), unwrap(stored.value()));
  }

  private byte[] unwrap(byte[] stored) {
    ByteReader in = ByteReader.versioned(stored, FORMAT);
    long stamp = in.unsigned();
    newestStamp = Math.max(newestStamp, stamp);
    int parts = in.count();
    if (parts == 0) {
      return in.rest();
    }
    long serial = in.unsigned();
    ByteWriter whole = new ByteWriter();
    for (int part = 0; part < parts; part++) {
      byte[] bytes = store.get(partKey(stamp, serial, part));
      if (bytes == null) {
        throw new OverwrittenException();
      }
      whole.raw(ByteReader.versioned(bytes, FORMAT).rest());
    }
    return whole.toBytes();
  }

  /** A value was replaced between the reads of its parts. */
  static final class OverwrittenException extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
