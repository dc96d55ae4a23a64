package io.tenantmeter.accounting.model;

import java.util.HashMap;
import java.util.Map;

/** Lets equal owners be one object, which saves memory and comparing. When full, it starts anew. */
public final class OwnerPool {
  private static final long MAX_BYTES = 4 << 20;

  /** Short names must not let in more owners than the heap has room for. */
  private static final int LEAST_BYTES_PER_OWNER = 64;

  private final Map<Owner, Owner> owners = new HashMap<>();
  private long bytes;

  public Owner share(Owner owner) {
    Owner known = owners.get(owner);
    if (known != null) {
      return known;
    }
    if (bytes > MAX_BYTES) {
      owners.clear();
      bytes = 0;
    }
    bytes += Math.max(LEAST_BYTES_PER_OWNER, owner.sizeBytes());
    owners.put(owner, owner);
    return owner;
  }
}
