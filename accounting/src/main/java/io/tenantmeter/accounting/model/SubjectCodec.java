package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a subject as a small number, since the same few recur in every batch. */
public final class SubjectCodec {
  private final boolean selfContained;
  private final Map<Subject, Integer> numbers = new HashMap<>();
  private final List<Subject> subjects = new ArrayList<>();

  private SubjectCodec(boolean selfContained) {
    this.selfContained = selfContained;
  }

  /** For one stored value, which spells each subject out the first time. */
  public static SubjectCodec selfContained() {
    return new SubjectCodec(true);
  }

  /** For bytes that stay on the heap, and that this same object reads back. */
  public static SubjectCodec shared() {
    return new SubjectCodec(false);
  }

  public void write(ByteWriter out, Subject subject) {
    Integer number = numbers.get(subject);
    if (number != null) {
      out.unsigned(number);
      return;
    }
    subjects.add(subject);
    numbers.put(subject, subjects.size());
    if (selfContained) {
      subject.write(out.unsigned(0));
    } else {
      out.unsigned(subjects.size());
    }
  }

  public Subject read(ByteReader in) {
    int number = in.count();
    if (number > 0) {
      return subjects.get(number - 1);
    }
    Subject subject = Subject.read(in);
    subjects.add(subject);
    return subject;
  }
}
