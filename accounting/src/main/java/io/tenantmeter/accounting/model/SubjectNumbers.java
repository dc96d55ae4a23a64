package io.tenantmeter.accounting.model;

import java.util.Arrays;
import java.util.Objects;

/** Numbers subjects from 0, in the order in which they are first seen. */
public final class SubjectNumbers {
  /** A number plus 1; 0 is free. */
  private int[] slots = new int[16];

  private Subject[] subjects = new Subject[slots.length / 2];
  private int size;

  public int size() {
    return size;
  }

  public Subject subject(int number) {
    return subjects[Objects.checkIndex(number, size)];
  }

  /** A new subject gets what {@link #size} was before. */
  public int number(Subject subject) {
    int slot = slot(subject);
    if (slots[slot] > 0) {
      return slots[slot] - 1;
    }
    subjects[size++] = subject;
    slots[slot] = size;
    if (size == subjects.length) {
      grow();
    }
    return size - 1;
  }

  private int slot(Subject subject) {
    int mask = slots.length - 1;
    int slot = subject.hashCode() & mask;
    while (slots[slot] > 0 && !subject.equals(subjects[slots[slot] - 1])) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    slots = new int[4 * slots.length];
    subjects = Arrays.copyOf(subjects, slots.length / 2);
    for (int number = 0; number < size; number++) {
      slots[slot(subjects[number])] = number + 1;
    }
  }
}
