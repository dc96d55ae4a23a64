package io.tenantmeter.benchmarks.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.SchemaRegistry;
import java.util.Locale;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Serializer;

/** How a backlog's events are written. */
public enum Encoding {
  AVRO,
  JSON;

  Serializer<Event> serializer(SchemaRegistry registry) {
    var avro = new AvroSerializer<SpecificRecord>(registry);
    return this == AVRO
        ? (topic, event) -> avro.serialize(topic, event.value())
        : (topic, event) -> EventJson.format(event).getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
