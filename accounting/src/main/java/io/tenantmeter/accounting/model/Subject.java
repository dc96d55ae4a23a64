package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Whom a container counts for. The queue is a full path. */
public record Subject(String queue, String user, @Nullable String applicationId) {
  public static final Comparator<Subject> ORDER =
      Comparator.comparing(Subject::queue, Names.ORDER)
          .thenComparing(Subject::user, Names.ORDER)
          .thenComparing(Subject::applicationId, Comparator.nullsFirst(Names.ORDER));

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
