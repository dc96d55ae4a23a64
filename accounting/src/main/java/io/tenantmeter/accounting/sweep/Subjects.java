package io.tenantmeter.accounting.sweep;

import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.model.Subject;
import io.tenantmeter.accounting.sums.Block;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** The applications' accounts. Every other level is a sum of theirs, so only theirs are stored. */
final class Subjects {
  private record Entry(String name, Account account) {}

  private final SweepClock clock;
  private final Map<Subject, Entry> entries = new HashMap<>();

  Subjects(SweepClock clock) {
    this.clock = clock;
  }

  Account account(Subject subject) {
    Entry entry = entries.get(subject);
    if (entry == null) {
      entry = new Entry(subject.name(), new Account(clock, true, null));
      entries.put(subject, entry);
    }
    return entry.account;
  }

  void cutInto(Block block) {
    entries.values().forEach(entry -> entry.account.cutInto(block, entry.name));
    entries.values().removeIf(entry -> entry.account.level.isZero());
  }

  /** In order of name, so that equal levels make equal bytes. */
  void writeLevels(ByteWriter out) {
    entries.values().stream()
        .filter(entry -> !entry.account.level.isZero())
        .sorted(Comparator.comparing(Entry::name))
        .forEach(entry -> entry.account.level.write(out.text(entry.name)));
  }
}
