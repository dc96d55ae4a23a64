package io.tenantmeter.accounting.shares;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.model.Resource;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The part of a queue's entry that changes from one snapshot to the next. Null is not stated. */
public record QueueReading(
    @Nullable Long pendingContainers, @Nullable Long reservations, Amounts fairShare) {
  public static final QueueReading NONE = new QueueReading(null, null, Amounts.NONE);

  void write(ByteWriter out) {
    out.unsigned(pendingContainers == null ? 0 : pendingContainers + 1);
    out.unsigned(reservations == null ? 0 : reservations + 1);
    // Only these two have shares; leaving their names out makes a reading a few bytes.
    for (Resource resource : Resource.BOTH) {
      out.number(fairShare.getOr(resource, -1));
    }
  }

  static QueueReading read(ByteReader in) {
    long pending = in.unsigned() - 1;
    long reservations = in.unsigned() - 1;
    Map<String, Double> fairShare = new TreeMap<>();
    for (Resource resource : Resource.BOTH) {
      double share = in.number();
      if (share >= 0) {
        fairShare.put(resource.key(), share);
      }
    }
    return new QueueReading(
        pending < 0 ? null : pending,
        reservations < 0 ? null : reservations,
        new Amounts(fairShare));
  }
}
