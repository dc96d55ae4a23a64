package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.BytesCache;

/** Lets equal subjects be one object, which saves memory, decoding and comparing. */
public final class SubjectPool {
  private static final long MAX_BYTES = 4 << 20;

  private final BytesCache<Subject> byBytes = new BytesCache<>(MAX_BYTES);

  public Subject share(Subject subject) {
    return read(new ByteReader(subject.bytes()));
  }

  /** Reads what {@link Subject#write} wrote. */
  public Subject read(ByteReader in) {
    int start = in.position();
    Subject.skip(in);
    return in.since(start, byBytes, Subject::read);
  }
}
