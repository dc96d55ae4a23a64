package io.tenantmeter.it.proof;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.server.embedded.EmbeddedBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.internal.FileRecords;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A commit that the embedded broker has decided on reaches every partition, however late. */
@Tag("slow")
class InterruptedCommitIT {
  private static final String TOPIC = "rows";
  private static final String TRANSACTION = "pipeline";
  private static final List<TopicPartition> PARTITIONS =
      IntStream.range(0, 25).mapToObj(each -> new TopicPartition(TOPIC, each)).toList();

  @TempDir Path directory;

  /** A kill seldom falls between the decision and the markers, so the test makes those files. */
  @Test
  void afterACrashBeforeAnyPartitionWasTold() throws Exception {
    Path running = directory.resolve("running");
    Path crashed = directory.resolve("crashed");
    int port;
    try (EmbeddedBroker broker = EmbeddedBroker.start(running, 0, Map.of());
        Admin admin = Admin.create(client(broker).clientSettings());
        var producer = transactionalProducer(broker)) {
      port = broker.port();
      admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS.size(), (short) 1))).all().get();
      sendToEachPartition(producer);
      producer.commitTransaction();
      awaitComplete(admin);
      copy(running, crashed);
    }
    dropLastBatch(crashed, new TopicPartition("__transaction_state", 0));
    for (TopicPartition partition : PARTITIONS) {
      dropLastBatch(crashed, partition);
    }

    try (EmbeddedBroker broker = EmbeddedBroker.start(crashed, port, Map.of());
        Admin admin = Admin.create(client(broker).clientSettings())) {
      assertCommittedEverywhere(broker, admin);
    }
  }

  /** One broker is in this state for moments only, as it starts, stops or wakes from a pause. */
  @Test
  void afterThePartitionsHadNoLeader() throws Exception {
    Map<Integer, List<Integer>> onSecond =
        PARTITIONS.stream()
            .collect(toMap(TopicPartition::partition, each -> List.of(SecondBroker.NODE_ID)));
    try (EmbeddedBroker broker = EmbeddedBroker.start(directory.resolve("first"), 0, Map.of());
        Admin admin = Admin.create(client(broker).clientSettings());
        var producer = transactionalProducer(broker);
        SecondBroker second = new SecondBroker(directory.resolve("second"), admin)) {
      admin.createTopics(List.of(new NewTopic(TOPIC, onSecond))).all().get();
      sendToEachPartition(producer);
      second.stop();
      producer.commitTransaction();
      second.start();

      assertCommittedEverywhere(broker, admin);
    }
  }

  private static void assertCommittedEverywhere(EmbeddedBroker broker, Admin admin)
      throws Exception {
    awaitComplete(admin);
    assertThat(admin.describeProducers(PARTITIONS).all().get().values())
        .flatMap(partition -> partition.activeProducers())
        .hasSameSizeAs(PARTITIONS)
        .map(ProducerState::currentTransactionStartOffset)
        .containsOnly(OptionalLong.empty());
    List<Integer> read = new ArrayList<>();
    client(broker).readCommitted(TOPIC, record -> read.add(record.partition()));
    assertThat(read).hasSameSizeAs(PARTITIONS).doesNotHaveDuplicates();
  }

  private static Broker client(EmbeddedBroker broker) {
    return new Broker(broker.bootstrapServers(), "", TopicNames.DEFAULT);
  }

  private static Producer<byte[], byte[]> transactionalProducer(EmbeddedBroker broker) {
    Properties settings = client(broker).clientSettings();
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, TRANSACTION);
    ByteArraySerializer bytes = new ByteArraySerializer();
    Producer<byte[], byte[]> producer = new KafkaProducer<>(settings, bytes, bytes);
    producer.initTransactions();
    return producer;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a send did.
  private static void sendToEachPartition(Producer<byte[], byte[]> producer) {
    producer.beginTransaction();
    for (TopicPartition each : PARTITIONS) {
      producer.send(new ProducerRecord<>(TOPIC, each.partition(), null, new byte[1]));
    }
    producer.flush();
  }

  private static void awaitComplete(Admin admin) {
    await()
        .atMost(ChildProcess.PATIENCE)
        .until(
            () -> admin.describeTransactions(List.of(TRANSACTION)).description(TRANSACTION).get(),
            transaction -> transaction.state() == TransactionState.COMPLETE_COMMIT);
  }

  /** Checkpoints are left out: the broker replaces them as it runs, and can do without them. */
  private static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> all = Files.walk(from)) {
      for (Path each : all.filter(path -> !path.toString().contains("-checkpoint")).toList()) {
        Files.copy(each, to.resolve(from.relativize(each)));
      }
    }
  }

  /** That is the commit's marker, or the coordinator's note that all markers are written. */
  private static void dropLastBatch(Path logs, TopicPartition partition) throws IOException {
    Path segment = logs.resolve(partition.toString()).resolve("0".repeat(20) + ".log");
    try (FileRecords records = FileRecords.open(segment.toFile())) {
      int lastPosition = 0;
      for (var batch : records.batches()) {
        lastPosition = batch.position();
      }
      assertThat(lastPosition).isPositive();
      records.truncateTo(lastPosition);
    }
  }
}
