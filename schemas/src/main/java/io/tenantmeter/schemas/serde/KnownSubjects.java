package io.tenantmeter.schemas.serde;

import io.tenantmeter.schemas.Internal;

/**
 * Lets a caller have a container event's subject left unread. The subject is the fields from {@code
 * queue} to {@code otherResources}, which an application's events repeat byte for byte.
 */
@Internal
@FunctionalInterface
public interface KnownSubjects {
  KnownSubjects NONE = (value, from, to) -> false;

  /** If it answers true for the subject in the given range, those fields stay null. */
  boolean knows(byte[] value, int from, int to);
}
