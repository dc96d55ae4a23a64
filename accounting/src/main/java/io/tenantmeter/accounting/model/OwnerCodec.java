package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Writes an owner as a small number, since the same few recur in every batch. */
public final class OwnerCodec {
  private static final int SPELLED_OUT = 0;

  private final boolean selfContained;
  private final @Nullable OwnerPool pool;
  private final OwnerNumbers numbers = new OwnerNumbers();

  private OwnerCodec(boolean selfContained, @Nullable OwnerPool pool) {
    this.selfContained = selfContained;
    this.pool = pool;
  }

  /** For one stored value, which spells each owner out the first time. */
  public static OwnerCodec selfContained() {
    return new OwnerCodec(true, null);
  }

  /** The same, for one of many stored values that name the same owners. */
  public static OwnerCodec selfContained(OwnerPool pool) {
    return new OwnerCodec(true, pool);
  }

  /** For bytes that stay on the heap, and that this same object reads back. */
  public static OwnerCodec shared() {
    return new OwnerCodec(false, null);
  }

  public void write(ByteWriter out, Owner owner) {
    int known = numbers.size();
    int number = numbers.number(owner);
    if (selfContained && number == known) {
      owner.write(out.unsigned(SPELLED_OUT));
    } else {
      out.unsigned(number + 1L);
    }
  }

  public Owner read(ByteReader in) {
    int number = in.count();
    if (number != SPELLED_OUT) {
      return numbers.owner(number - 1);
    }
    Owner owner = pool == null ? Owner.read(in) : pool.read(in);
    numbers.number(owner);
    return owner;
  }
}
