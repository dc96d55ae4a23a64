package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whom a container counts for. The queue is a full path. It is a key in every hot map, so it keeps
 * its hash code, which a record cannot.
 */
public final class Subject {
  public static final Comparator<Subject> ORDER =
      Comparator.comparing(Subject::queue, Names.ORDER)
          .thenComparing(Subject::user, Names.ORDER)
          .thenComparing(Subject::applicationId, Comparator.nullsFirst(Names.ORDER));

  private final String queue;
  private final String user;
  private final @Nullable String applicationId;
  private int hash;

  public Subject(String queue, String user, @Nullable String applicationId) {
    this.queue = queue;
    this.user = user;
    this.applicationId = applicationId;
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
        || (other instanceof Subject that
            && queue.equals(that.queue)
            && user.equals(that.user)
            && Objects.equals(applicationId, that.applicationId));
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      // Names that count upwards would collide with the usual multiplier of 31.
      hash =
          (queue.hashCode() * 1_000_003 + user.hashCode()) * 1_000_003
              + Objects.hashCode(applicationId);
    }
    return hash;
  }

  @Override
  public String toString() {
    return name();
  }

  /** One name for all three parts. Lengths part them, since names may hold any character. */
  public String name() {
    String application = applicationId == null ? "" : ":" + applicationId;
    return queue.length() + ":" + queue + user.length() + ":" + user + application;
  }

  public static Subject ofName(String name) {
    int queueStart = name.indexOf(':') + 1;
    int queueEnd = queueStart + Integer.parseInt(name, 0, queueStart - 1, 10);
    int userStart = name.indexOf(':', queueEnd) + 1;
    int userEnd = userStart + Integer.parseInt(name, queueEnd, userStart - 1, 10);
    return new Subject(
        name.substring(queueStart, queueEnd),
        name.substring(userStart, userEnd),
        userEnd == name.length() ? null : name.substring(userEnd + 1));
  }

  public void write(ByteWriter out) {
    out.text(queue).text(user).optionalText(applicationId);
  }

  public static Subject read(ByteReader in) {
    return new Subject(in.text(), in.text(), in.optionalText());
  }
}
