package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.BytesCache;

/** Lets equal owners be one object, which saves memory, decoding and comparing. */
public final class OwnerPool {
  private static final long MAX_BYTES = 4 << 20;

  private final BytesCache<Owner> byBytes = new BytesCache<>(MAX_BYTES);

  public Owner share(Owner owner) {
    return read(new ByteReader(owner.bytes()));
  }

  /** Reads what {@link Owner#write} wrote. */
  public Owner read(ByteReader in) {
    int start = in.position();
    Owner.skip(in);
    return in.since(start, byBytes, Owner::read);
  }
}
