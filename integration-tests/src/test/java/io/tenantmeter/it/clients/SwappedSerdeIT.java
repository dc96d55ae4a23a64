package io.tenantmeter.it.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tenantmeter.app.Main;
import io.tenantmeter.it.support.Checkout;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.it.support.Product;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.server.client.RemoteReports;
import io.tenantmeter.testkit.Case;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's own classes write the inputs, read them, and write the rows. */
@Tag("slow")
class SwappedSerdeIT {
  @TempDir Path directory;

  @Test
  void carriesEventsInAndRowsOut() throws IOException {
    KafkaFixture kafka = KafkaFixture.shared();
    String prefix = KafkaFixture.newPrefix();
    Case worked = Case.named("shares-mixed");
    try (ServerProcess server =
            ServerProcess.external(
                SwappedSerdeIT::swapped, directory.resolve("data"), kafka.arguments(prefix));
        var rows =
            new KafkaConsumer<>(
                Map.of(
                    "bootstrap.servers", kafka.bootstrapServers(), "auto.offset.reset", "earliest"),
                new ByteArrayDeserializer(),
                new ContainerFileSerde())) {
      server.publish(worked.writeEvents(directory));
      worked.verify(new RemoteReports(server.client()));

      String topic = new TopicNames(prefix).hourRows();
      rows.assign(
          rows.partitionsFor(topic).stream()
              .map(each -> new TopicPartition(topic, each.partition()))
              .toList());
      ConsumerRecords<byte[], GenericRecord> read =
          await()
              .pollInSameThread()
              .atMost(ChildProcess.PATIENCE)
              .until(() -> rows.poll(Duration.ofSeconds(1)), polled -> !polled.isEmpty());
      assertThat(read.iterator().next().value().get("cluster"))
          .hasToString(worked.checks().get(0).cluster());
    }
  }

  private static ProcessBuilder swapped(List<String> arguments) {
    List<Path> classes = List.of(Checkout.file("integration-tests/target/test-classes"));
    ProcessBuilder command = Product.java(classes, Main.class.getName(), arguments);
    command.environment().put("TENANTMETER_VALUE_SERIALIZER", ContainerFileSerde.class.getName());
    command.environment().put("TENANTMETER_VALUE_DESERIALIZER", ContainerFileSerde.class.getName());
    command.environment().put("TENANTMETER_REGISTRY_CUSTOM_OWN_OPTION", "on");
    return command;
  }
}
