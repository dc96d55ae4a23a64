package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.SeededHash;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whom a container counts for. The queue is a full path. It is a key in the busiest maps, so it
 * keeps its hash code and its stored form, which a record cannot.
 */
public final class Owner {
  public static final Comparator<Owner> ORDER =
      Comparator.comparing(Owner::queue, Names.ORDER)
          .thenComparing(Owner::user, Names.ORDER)
          .thenComparing(Owner::applicationId, Comparator.nullsFirst(Names.ORDER));

  private final String queue;
  private final String user;
  private final @Nullable String applicationId;
  private final int hash;
  private byte @Nullable [] bytes;
  private @Nullable String name;

  public Owner(String queue, String user, @Nullable String applicationId) {
    this.queue = queue;
    this.user = user;
    this.applicationId = applicationId;
    int application = applicationId == null ? 0 : SeededHash.of(applicationId);
    hash = (SeededHash.of(queue) * 31 + SeededHash.of(user)) * 31 + application;
  }

  public String queue() {
    return queue;
  }

  public String user() {
    return user;
  }

  public @Nullable String applicationId() {
    return applicationId;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Owner that
            && hash == that.hash
            && queue.equals(that.queue)
            && user.equals(that.user)
            && Objects.equals(applicationId, that.applicationId));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return name();
  }

  /** One name for all three parts. Lengths part them, since names may hold any character. */
  public String name() {
    if (name == null) {
      String application = applicationId == null ? "" : ":" + applicationId;
      name = queue.length() + ":" + queue + user.length() + ":" + user + application;
    }
    return name;
  }

  public static Owner ofName(String name) {
    int queueStart = name.indexOf(':') + 1;
    int queueEnd = queueStart + Integer.parseInt(name, 0, queueStart - 1, 10);
    int userStart = name.indexOf(':', queueEnd) + 1;
    int userEnd = userStart + Integer.parseInt(name, queueEnd, userStart - 1, 10);
    return new Owner(
        name.substring(queueStart, queueEnd),
        name.substring(userStart, userEnd),
        userEnd == name.length() ? null : name.substring(userEnd + 1));
  }

  public void write(ByteWriter out) {
    out.raw(bytes());
  }

  public static Owner read(ByteReader in) {
    return new Owner(in.text(), in.text(), in.optionalText());
  }

  /** The size of its stored form. */
  int sizeBytes() {
    return bytes().length;
  }

  private byte[] bytes() {
    if (bytes == null) {
      bytes = new ByteWriter(128).text(queue).text(user).optionalText(applicationId).toBytes();
    }
    return bytes;
  }
}
