package io.tenantmeter.topology.progress;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** How far an instance's processors have come, committed or not. */
public final class InstanceProgress {
  private final Map<Integer, Long> receivedOffsets = new ConcurrentHashMap<>();
  private volatile long backlogWallMs;

  public void tookInBacklog(long wallMs) {
    backlogWallMs = wallMs;
  }

  /** When the first stage last finished a batch that had waited in its topic; 0 if never. */
  public long backlogWallMs() {
    return backlogWallMs;
  }

  public void received(int partition, long offset) {
    receivedOffsets.put(partition, offset);
  }

  /** The last record that a partition of the second stage took in, committed or not. */
  public long receivedOffset(int partition) {
    return receivedOffsets.getOrDefault(partition, -1L);
  }
}
