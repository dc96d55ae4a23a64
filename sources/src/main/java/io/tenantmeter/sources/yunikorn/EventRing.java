package io.tenantmeter.sources.yunikorn;

import io.tenantmeter.sources.yunikorn.SchedulerApi.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads the scheduler's event ring in runs of consecutive records. */
final class EventRing {
  private static final int LARGEST_ANSWER = 10_000;
  private static final int SMALLEST_COUNT = 100;
  private static final int MOST_MISSES = 12;

  /**
   * The next record to read.
   *
   * @param instance the scheduler process, whose ids start at 0
   */
  record Position(String instance, long nextId) {
    static final Position START = new Position("", 0);
  }

  /**
   * Consecutive records.
   *
   * @param restarted they come from another process than the position asked for
   * @param skipped how many records before them were overwritten unread
   * @param complete they reach what was the newest record when the reading began
   */
  record Run(
      List<RingRecord> records, Position next, boolean restarted, long skipped, boolean complete) {
    /** Whether it holds all that has happened since the position asked for. */
    boolean seamless() {
      return complete && !restarted && skipped == 0;
    }
  }

  private final SchedulerApi api;
  private int count = LARGEST_ANSWER;

  EventRing(SchedulerApi api) {
    this.api = api;
  }

  Run read(Position from) throws IOException {
    Batch batch = api.batch(from.nextId(), count);
    boolean restarted = !batch.instance().equals(from.instance());
    long wantedId = restarted ? 0 : from.nextId();
    long startId = from.nextId();
    if (wantedId != startId) {
      startId = wantedId;
      batch = sameInstance(batch, startId);
    }
    // A full ring drops its oldest record with each new one, so aim further ahead at each miss.
    for (int misses = 0; startId < batch.lowestId(); misses++) {
      if (misses == MOST_MISSES) {
        throw new IOException("YuniKorn's event ring is too small to be read");
      }
      startId = Math.min(batch.lowestId() + (1L << (2 * misses)) - 1, batch.highestId());
      batch = sameInstance(batch, startId);
    }
    long newestId = batch.highestId();
    List<RingRecord> records = new ArrayList<>();
    long nextId = startId;
    while (!batch.records().isEmpty()) {
      records.addAll(consecutive(batch, nextId));
      nextId = startId + records.size();
      if (nextId > newestId) {
        break;
      }
      batch = sameInstance(batch, nextId);
    }
    Position next = new Position(batch.instance(), nextId);
    return new Run(records, next, restarted, startId - wantedId, nextId >= batch.lowestId());
  }

  /**
   * The records that really follow {@code startId}. From the older part of a full ring, the
   * scheduler appends all of the newer part to the records asked for, without a mark. Its own limit
   * may be below the count asked for, so the last record kept is checked.
   */
  private List<RingRecord> consecutive(Batch batch, long startId) throws IOException {
    List<RingRecord> records = batch.records();
    if (startId + records.size() - 1 == batch.highestId()) {
      return records;
    }
    int size = Math.min(count, records.size());
    while (size > 1 && !hasId(records.get(size - 1), startId + size - 1, batch)) {
      size /= 2;
      count = Math.max(size, SMALLEST_COUNT);
    }
    return records.subList(0, size);
  }

  private boolean hasId(RingRecord record, long id, Batch from) throws IOException {
    List<RingRecord> check = sameInstance(from, api.batch(id, 1)).records();
    return !check.isEmpty() && check.get(0).equals(record);
  }

  private Batch sameInstance(Batch earlier, long startId) throws IOException {
    return sameInstance(earlier, api.batch(startId, count));
  }

  private static Batch sameInstance(Batch earlier, Batch later) throws IOException {
    if (!later.instance().equals(earlier.instance())) {
      throw new IOException(
          "Another YuniKorn process answered in the middle of a poll: it restarted, or the URL"
              + " leads to several");
    }
    return later;
  }
}
