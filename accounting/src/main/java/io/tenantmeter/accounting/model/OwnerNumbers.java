package io.tenantmeter.accounting.model;

import java.util.Arrays;
import java.util.Objects;

/** Numbers owners from 0, in the order in which they are first seen. */
public final class OwnerNumbers {
  /** A number plus 1; 0 is free. */
  private int[] slots = new int[16];

  private Owner[] owners = new Owner[slots.length / 2];
  private int size;

  public int size() {
    return size;
  }

  public Owner owner(int number) {
    return owners[Objects.checkIndex(number, size)];
  }

  /** A new owner gets what {@link #size} was before. */
  public int number(Owner owner) {
    int slot = slot(owner);
    if (slots[slot] > 0) {
      return slots[slot] - 1;
    }
    owners[size++] = owner;
    slots[slot] = size;
    if (size == owners.length) {
      grow();
    }
    return size - 1;
  }

  private int slot(Owner owner) {
    int mask = slots.length - 1;
    int slot = owner.hashCode() & mask;
    while (slots[slot] > 0 && !owner.equals(owners[slots[slot] - 1])) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    slots = new int[4 * slots.length];
    owners = Arrays.copyOf(owners, slots.length / 2);
    for (int number = 0; number < size; number++) {
      slots[slot(owners[number])] = number + 1;
    }
  }
}
