package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.SeededHash;
import java.util.Arrays;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Whom a container counts for. The queue is a full path. It is a key in the busiest maps, so it is
 * one array, its stored form: comparing three strings would visit seven places in memory.
 */
public final class Owner {
  public static final Comparator<Owner> ORDER =
      Comparator.comparing(Owner::queue, Names.ORDER)
          .thenComparing(Owner::user, Names.ORDER)
          .thenComparing(Owner::applicationId, Comparator.nullsFirst(Names.ORDER));

  private final byte[] bytes;
  private final int hash;
  private @Nullable String name;

  public Owner(String queue, String user, @Nullable String applicationId) {
    this(new ByteWriter(128).text(queue).text(user).optionalText(applicationId).toBytes());
  }

  private Owner(byte[] bytes) {
    this.bytes = bytes;
    hash = SeededHash.of(bytes);
  }

  public String queue() {
    return part(0).text();
  }

  public String user() {
    return part(1).text();
  }

  public @Nullable String applicationId() {
    return part(2).optionalText();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Owner that && Arrays.equals(bytes, that.bytes));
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
      String queue = queue();
      String user = user();
      String applicationId = applicationId();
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
    out.raw(bytes);
  }

  public static Owner read(ByteReader in) {
    int start = in.position();
    in.skip(in.count());
    in.skip(in.count());
    in.skip(Math.max(0, in.count() - 1));
    return new Owner(in.since(start));
  }

  /** Of its stored form. */
  int sizeBytes() {
    return bytes.length;
  }

  private ByteReader part(int index) {
    ByteReader in = new ByteReader(bytes);
    for (int skipped = 0; skipped < index; skipped++) {
      in.skip(in.count());
    }
    return in;
  }
}
