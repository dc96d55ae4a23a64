package io.tenantmeter.it.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.it.support.KafkaFixture;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.SchemaText;
import io.tenantmeter.testkit.MemoryRegistry;
import io.tenantmeter.testkit.history.Histories;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.utils.Utils;

/**
 * What can go wrong for a server on an external broker. Each fault ends with the server running.
 */
final class Faults {
  private final Trial trial;
  private final KafkaFixture kafka;
  private final Path dataDir;
  private final ServerProcess server;
  private int names;

  Faults(Trial trial, KafkaFixture kafka, Path dataDir) {
    this.trial = trial;
    this.kafka = kafka;
    this.dataDir = dataDir;
    server = trial.server;
  }

  Map<String, Trial.Disturbance> byName() {
    Map<String, Trial.Disturbance> faults = new TreeMap<>();
    faults.put("SIGKILL", this::kill);
    faults.put("a broker restart", this::restartBroker);
    faults.put("a registry outage", this::registryOutage);
    faults.put("an instance that joins and leaves", () -> secondInstance(ServerProcess::stop));
    faults.put("an instance that joins and is killed", () -> secondInstance(ServerProcess::kill));
    faults.put("a deleted state directory", this::deleteState);
    faults.put("corrupt table files", () -> corruptState(".sst"));
    faults.put("a state directory corrupt all over", () -> corruptState(""));
    faults.put("a backlog with partitions days apart", this::backlog);
    faults.put("poison records", this::poison);
    return faults;
  }

  private void kill() {
    server.kill();
    server.restart();
  }

  private void restartBroker() {
    kafka.stopBroker();
    kafka.startBroker();
  }

  /** A schema that the server has not seen yet makes it need the registry. */
  private void registryOutage() {
    Schema writer = new Schema.Parser().parse(SchemaText.portable(ContainerEvent.getClassSchema()));
    writer.addProp("writer", newName());
    int schemaId = trial.broker.registry().register("other-writers-value", writer.toString());
    Event event = Histories.heartbeat(newName(), 1_700_000_000_000L);
    byte[] framed =
        new AvroSerializer<SpecificRecord>(new MemoryRegistry()).serialize("", event.value());
    ByteBuffer.wrap(framed).putInt(1, schemaId);

    kafka.stopRegistry();
    trial.send(event, 0, framed);
    trial.awaitStatus(status -> status.pausedBy() != null);
    kafka.startRegistry();
  }

  /** It commits after almost every record, and so with the rest of a poll still buffered. */
  private void secondInstance(Consumer<ServerProcess> end) throws IOException {
    String[] options =
        Stream.concat(
                Stream.of(Trial.SERVE_OPTIONS), Stream.of("--set", "streams.commit.interval.ms=1"))
            .toArray(String[]::new);
    try (ServerProcess second =
        ServerProcess.external(
            kafka, trial.broker.topics().prefix(), dataDir.resolveSibling(newName()), options)) {
      trial.awaitStatus(status -> status.instances() == 2);
      trial.underLoad(Loads.mixed(trial.dice, newName(), 1, 80), () -> end.accept(second));
    }
    trial.awaitStatus(status -> status.instances() == 1);
  }

  private void deleteState() throws IOException {
    server.kill();
    Utils.delete(dataDir.resolve("state").toFile());
    server.restart();
  }

  /** After a clean stop, when Streams would trust the files. Small files are garbled whole. */
  private void corruptState(String suffix) throws IOException {
    server.stop();
    List<Path> files;
    try (Stream<Path> all = Files.walk(dataDir.resolve("state"))) {
      files =
          all.filter(Files::isRegularFile)
              .filter(file -> file.toString().endsWith(suffix))
              .toList();
    }
    assertThat(files).isNotEmpty();
    for (Path file : files) {
      byte[] bytes = Files.readAllBytes(file);
      int from = bytes.length < 1_000 ? 0 : bytes.length / 3;
      Arrays.fill(bytes, from, Math.min(bytes.length, from + 500), (byte) 0xA5);
      Files.write(file, bytes);
    }
    server.restart();
  }

  private void backlog() {
    server.stop();
    Loads.daysApart(trial.dice, newName(), Trial.PARTITIONS)
        .forEach(
            (partition, events) ->
                events.forEach(
                    event ->
                        trial.send(event, partition, EventJson.format(event).getBytes(UTF_8))));
    trial.flush();
    server.restart();
  }

  private void poison() {
    TopicNames topics = trial.broker.topics();
    int schemaId =
        trial
            .broker
            .registry()
            .registerValues(topics.containerEvents(), ContainerEvent.getClassSchema());
    for (Loads.Poison poison : Loads.poison(schemaId)) {
      trial.send(poison, topics.containerEvents());
      trial.send(poison, topics.schedulerSnapshots());
    }
  }

  private String newName() {
    return "extra" + ++names;
  }
}
