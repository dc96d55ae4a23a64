package io.tenantmeter.app.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.topology.DeadLetterHeaders;
import java.time.Instant;
import java.util.Base64;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A dead letter as {@code list} shows it.
 *
 * @param origin topic, partition and offset, as far as they are known
 * @param value the event in JSON if it can be decoded, else its bytes read as UTF-8
 * @param valueBase64 its bytes exactly
 */
record ListedLetter(
    String id,
    Instant time,
    @Nullable String cause,
    @Nullable String message,
    String origin,
    boolean truncated,
    @Nullable String key,
    @Nullable String value,
    @Nullable String valueBase64) {

  static ListedLetter of(DeadLetter letter, Function<DeadLetter, Optional<Event>> decode) {
    byte[] key = letter.record().key();
    byte[] value = letter.record().value();
    return new ListedLetter(
        letter.id(),
        letter.time(),
        letter.header(DeadLetterHeaders.CAUSE),
        letter.header(DeadLetterHeaders.MESSAGE),
        Stream.of(
                DeadLetterHeaders.ORIGIN_TOPIC,
                DeadLetterHeaders.ORIGIN_PARTITION,
                DeadLetterHeaders.ORIGIN_OFFSET)
            .map(letter::header)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(":")),
        letter.isTruncated(),
        key == null ? null : new String(key, UTF_8),
        value == null
            ? null
            : decode.apply(letter).map(EventJson::format).orElseGet(() -> new String(value, UTF_8)),
        value == null ? null : Base64.getEncoder().encodeToString(value));
  }
}
