package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes an owner as a small number, since the same few recur in every batch. */
public final class OwnerCodec {
  private static final int SPELLED_OUT = 0;

  private final boolean selfContained;
  private final @Nullable OwnerPool pool;
  private final Map<Owner, Integer> numbers = new HashMap<>();
  private final List<Owner> byNumber = new ArrayList<>();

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
    Integer number = numbers.putIfAbsent(owner, byNumber.size());
    if (number != null) {
      out.unsigned(number + 1L);
      return;
    }
    byNumber.add(owner);
    if (selfContained) {
      owner.write(out.unsigned(SPELLED_OUT));
    } else {
      out.unsigned(byNumber.size());
    }
  }

  public Owner read(ByteReader in) {
    int number = in.count();
    if (number != SPELLED_OUT) {
      return byNumber.get(number - 1);
    }
    Owner owner = pool == null ? Owner.read(in) : pool.share(Owner.read(in));
    byNumber.add(owner);
    return owner;
  }
}
