package io.tenantmeter.it.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.RegistryClient;
import io.tenantmeter.server.client.RemoteReports;
import io.tenantmeter.server.instances.Status;
import io.tenantmeter.testkit.Case;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records whose schema cannot be fetched wait; they do not become dead letters. */
@Tag("slow")
class RegistryOutageIT {
  @TempDir Path directory;

  @Test
  void pausesThePipelineAndLosesNothing() throws Exception {
    Case run = Case.recordedRun();
    String prefix = KafkaFixture.newPrefix();
    try (KafkaFixture kafka = KafkaFixture.start();
        ServerProcess server = ServerProcess.external(kafka, prefix, directory)) {
      // The producer learns its ids now; the server has read nothing, so it knows no schema yet.
      RegistryClient registry = new RegistryClient(kafka.endpoints(prefix).registry());
      AvroSerializer<SpecificRecord> serializer = new AvroSerializer<>(registry);
      TopicNames topics = new TopicNames(prefix);
      List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
      for (Event event : run.events()) {
        String topic =
            event instanceof Event.Snapshot
                ? topics.schedulerSnapshots()
                : topics.containerEvents();
        records.add(new ProducerRecord<>(topic, serializer.serialize(topic, event.value())));
      }

      kafka.stopRegistry();
      try (var producer =
          new KafkaProducer<>(
              Map.of("bootstrap.servers", kafka.bootstrapServers()),
              new ByteArraySerializer(),
              new ByteArraySerializer())) {
        for (ProducerRecord<byte[], byte[]> record : records) {
          producer.send(record).get();
        }
      }
      await()
          .atMost(ChildProcess.PATIENCE)
          .until(() -> server.client().get("/v1/status", Status.class).pausedBy() != null);
      kafka.startRegistry();

      server.sync();
      run.verify(new RemoteReports(server.client()));
      Status status = server.client().get("/v1/status", Status.class);
      assertThat(status.deadLetters()).allSatisfy((cause, count) -> assertThat(count).isZero());
      assertThat(status.events()).isEqualTo(records.size());
    }
  }
}
