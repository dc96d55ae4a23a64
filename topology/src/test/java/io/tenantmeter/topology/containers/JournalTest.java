package io.tenantmeter.topology.containers;

import static io.tenantmeter.topology.Events.CLUSTER;
import static io.tenantmeter.topology.Events.allocated;
import static io.tenantmeter.topology.Events.minute;
import static io.tenantmeter.topology.Events.released;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.topology.MemoryShelf;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

/** How fast pages are dropped, counted in bytes and in containers. */
class JournalTest {
  private static final int BATCH = 500;

  private final MemoryShelf shelf = new MemoryShelf();
  private Instant now = minute(100);
  private final ContainerBook book =
      new ContainerBook(shelf, ((InstantSource) () -> now).withZone(ZoneOffset.UTC), 1);
  private int containers;

  /** Each that leaves the heap lowers the journal's budget by more than it frees. */
  @Test
  void containersThatWentQuietLeaveTheHeapInStepWithTheBatches() {
    for (int i = 0; i < 10; i++) {
      sendBatch(false);
    }
    long mostBytes = 0;
    for (int i = 0; i < 400; i++) {
      long before = journalBytes();
      sendBatch(true);
      assertThat(journalBytes()).isGreaterThan(before * 9 / 10);
      mostBytes = Math.max(mostBytes, journalBytes());
    }
    assertThat(mostBytes).isGreaterThan(5 << 20);
    assertThat(journalBytes()).isLessThan(3 << 20);
  }

  /** The first tenth of the journal holds a member of each family, and so takes all the rest. */
  @Test
  void familiesLeaveTheHeapInStepWithArrivals() {
    int families = 4 * BATCH;
    for (int member = 10; member < 20; member++) {
      for (int first = 0; first < families; first += BATCH / 10) {
        book.begin();
        for (int family = first; family < first + BATCH / 10; family++) {
          addEnded(memberId(family, member));
        }
        book.flush(batch -> {});
      }
    }
    now = now.plus(Duration.ofMinutes(11));
    int batches = 0;
    for (; isOnHeap(memberId(families - 1, 19)) && batches < 100; batches++) {
      sendBatch(false);
    }
    assertThat(batches * BATCH).isBetween(10 * families / 2, 10 * families);
  }

  @Test
  void pagesThatAgeTogetherGoBitByBitWithNoBatches() {
    for (int i = 0; i < 60; i++) {
      sendBatch(false);
    }
    now = now.plus(Duration.ofMinutes(11));
    long before = journalBytes();
    book.tidy(() -> true);
    assertThat(journalBytes()).isStrictlyBetween(before / 2, before);
    for (int i = 0; i < 20; i++) {
      book.tidy(() -> true);
    }
    assertThat(journalBytes()).isZero();
  }

  private void sendBatch(boolean ended) {
    book.begin();
    for (int i = 0; i < BATCH; i++) {
      String id = "container_1700000000000_" + containers++;
      if (ended) {
        addEnded(id);
      } else {
        book.add(allocated(minute(0), id, "a", 1));
      }
    }
    book.flush(batch -> {});
  }

  private static String memberId(int family, int member) {
    return "container_1600000000000_" + family + "_" + member;
  }

  private void addEnded(String id) {
    book.add(allocated(minute(0), id, "a", 1));
    book.add(released(minute(1), id));
  }

  private boolean isOnHeap(String id) {
    return book.cluster(CLUSTER).hot.get(id.getBytes(UTF_8)) != null;
  }

  private long journalBytes() {
    AtomicLong bytes = new AtomicLong();
    shelf.scanPrefix(ContainerKeys.JOURNAL, (key, value) -> bytes.addAndGet(value.length) > 0);
    return bytes.get();
  }
}
