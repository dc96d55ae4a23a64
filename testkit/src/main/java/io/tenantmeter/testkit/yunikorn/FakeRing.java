package io.tenantmeter.testkit.yunikorn;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The event ring of one scheduler process. */
final class FakeRing {
  private final String instance = UUID.randomUUID().toString();
  private final List<ObjectNode> all = new ArrayList<>();
  private final int capacity;

  FakeRing(int capacity) {
    this.capacity = capacity;
  }

  void add(ObjectNode record) {
    all.add(record);
  }

  ObjectNode batch(int start, int count) {
    int lowest = Math.max(0, all.size() - capacity);
    ObjectNode batch = JsonNodeFactory.instance.objectNode();
    batch.put("InstanceUUID", instance);
    batch.put("LowestID", lowest).put("HighestID", Math.max(0, all.size() - 1));
    if (start < lowest || start >= all.size()) {
      return batch.putNull("EventRecords");
    }
    ArrayNode records = batch.putArray("EventRecords");
    int wrap = all.size() - all.size() % capacity;
    if (start + count < wrap) {
      // The scheduler's unsigned arithmetic underflows here, and appends all since the wrap.
      records.addAll(all.subList(start, start + count)).addAll(all.subList(wrap, all.size()));
    } else {
      records.addAll(all.subList(start, Math.min(start + count, all.size())));
    }
    return batch;
  }
}
