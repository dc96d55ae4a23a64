package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.bytes.SeededHash;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.schemas.serde.KnownSubjects;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Subjects that have passed the rules, by their Avro bytes. Most events repeat one, which then need
 * not be decoded, checked or converted again. It serves one event at a time.
 */
final class SubjectCache implements KnownSubjects {
  // Together these bound its heap.
  private static final int SLOTS = 1 << 15;
  private static final int MAX_SUBJECT_BYTES = 256;

  // A subject has one slot, and takes it from any other.
  private final byte[] @Nullable [] encoded = new byte[SLOTS][];
  private final @Nullable Allocation[] subjects = new Allocation[SLOTS];

  private int slot;
  private @Nullable Allocation found;
  private byte @Nullable [] missed;

  /** To be called before each event is read. */
  void reset() {
    found = null;
    missed = null;
  }

  @Override
  public boolean knows(byte[] value, int from, int to) {
    slot = SeededHash.of(value, from, to) & (SLOTS - 1);
    byte[] held = encoded[slot];
    Allocation subject = subjects[slot];
    found = held != null && Arrays.equals(held, 0, held.length, value, from, to) ? subject : null;
    missed =
        found == null && to - from <= MAX_SUBJECT_BYTES
            ? Arrays.copyOfRange(value, from, to)
            : null;
    return found != null;
  }

  /** The event's subject, if the reader left it unread. */
  @Nullable Allocation found() {
    return found;
  }

  /** Takes the subject that the reader had to read. */
  void remember(@Nullable Allocation subject) {
    if (missed != null) {
      encoded[slot] = missed;
      subjects[slot] = subject;
    }
  }
}
