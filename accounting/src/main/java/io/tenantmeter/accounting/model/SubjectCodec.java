package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Writes a subject as a small number, since the same few recur in every batch. */
public final class SubjectCodec {
  private static final int SPELLED_OUT = 0;

  private final boolean selfContained;
  private final @Nullable SubjectPool pool;
  private final SubjectNumbers numbers = new SubjectNumbers();

  private SubjectCodec(boolean selfContained, @Nullable SubjectPool pool) {
    this.selfContained = selfContained;
    this.pool = pool;
  }

  /** For one stored value, which spells each subject out the first time. */
  public static SubjectCodec selfContained() {
    return new SubjectCodec(true, null);
  }

  /** The same, for one of many stored values that name the same subjects. */
  public static SubjectCodec selfContained(SubjectPool pool) {
    return new SubjectCodec(true, pool);
  }

  /** For bytes that stay on the heap, and that this same object reads back. */
  public static SubjectCodec shared() {
    return new SubjectCodec(false, null);
  }

  public void write(ByteWriter out, Subject subject) {
    int known = numbers.size();
    int number = numbers.number(subject);
    if (selfContained && number == known) {
      subject.write(out.unsigned(SPELLED_OUT));
    } else {
      out.unsigned(number + 1L);
    }
  }

  public Subject read(ByteReader in) {
    int number = in.count();
    if (number != SPELLED_OUT) {
      return numbers.subject(number - 1);
    }
    Subject subject = pool == null ? Subject.read(in) : pool.read(in);
    numbers.number(subject);
    return subject;
  }
}
