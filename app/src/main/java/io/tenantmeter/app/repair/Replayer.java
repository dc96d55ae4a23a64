package io.tenantmeter.app.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.topology.DeadLetterHeaders;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Sends dead letters back to the input topics. A letter that is refused again becomes a second,
 * equal one; sending equal letters once keeps them from doubling with each replay.
 */
final class Replayer {
  enum Outcome {
    SENT,
    /** Equal to one that was sent. */
    REPEAT,
    /** Too large to have been kept whole. */
    TRUNCATED,
    /** Its origin is not an input topic. */
    FOREIGN
  }

  private final Producer<byte[], byte[]> producer;
  private final Set<String> inputs;
  private final Set<UUID> sent = new HashSet<>();
  private final Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  Replayer(Producer<byte[], byte[]> producer, TopicNames topics) {
    this.producer = producer;
    this.inputs = Set.of(topics.containerEvents(), topics.schedulerSnapshots());
  }

  void replay(DeadLetter letter) {
    counts.merge(send(letter), 1L, Long::sum);
    throwIfFailed();
  }

  /** Returns once all that was sent is on its topic. */
  void finish() {
    producer.flush();
    throwIfFailed();
  }

  long count(Outcome outcome) {
    return counts.getOrDefault(outcome, 0L);
  }

  private Outcome send(DeadLetter letter) {
    String topic = letter.header(DeadLetterHeaders.ORIGIN_TOPIC);
    if (topic == null || !inputs.contains(topic)) {
      return Outcome.FOREIGN;
    }
    if (letter.isTruncated()) {
      return Outcome.TRUNCATED;
    }
    ProducerRecord<byte[], byte[]> original = letter.original(topic);
    if (!sent.add(fingerprint(original))) {
      return Outcome.REPEAT;
    }
    // The callback keeps the outcome.
    var unused =
        producer.send(
            original,
            (where, e) -> {
              if (e != null) {
                failure.compareAndSet(null, e);
              }
            });
    return Outcome.SENT;
  }

  private static UUID fingerprint(ProducerRecord<byte[], byte[]> record) {
    List<String> parts =
        new ArrayList<>(List.of(record.topic(), digest(record.key()), digest(record.value())));
    record.headers().forEach(header -> parts.add(header.key() + "=" + digest(header.value())));
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8));
  }

  private static String digest(byte @Nullable [] bytes) {
    return bytes == null ? "" : UUID.nameUUIDFromBytes(bytes).toString();
  }

  private void throwIfFailed() {
    Exception cause = failure.get();
    if (cause != null) {
      throw new CommandFailure(
          "Not all were replayed; it is safe to try again: " + CommandFailure.rootMessage(cause),
          cause);
    }
  }
}
