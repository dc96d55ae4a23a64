package io.tenantmeter.benchmarks.rig;

import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.peers.Tuning;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.avro.ContainerEvent;
import java.util.Properties;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Puts a backlog before a contender that is already running. */
public final class Backlog {
  private static final int TRANSACTION_TIMEOUT_MS = 900_000;

  private Backlog() {}

  /** In Avro. */
  public static Cost replay(Broker broker, Contender contender, Workload workload, long events)
      throws Exception {
    return replay(broker, contender, workload, events, Encoding.AVRO);
  }

  /**
   * Writes the workload's next events in one transaction, so that they all appear at once and the
   * writing is over by then. The cost runs from its commit until the contender's output is whole.
   */
  public static Cost replay(
      Broker broker, Contender contender, Workload workload, long events, Encoding encoding)
      throws Exception {
    Properties settings = broker.clientSettings();
    settings.putAll(Tuning.PRODUCER);
    settings.put(ProducerConfig.LINGER_MS_CONFIG, 1000);
    // Not under the contender's own prefix, where Flink would take it for one of its transactions.
    settings.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "backlog-" + contender.topics().prefix());
    settings.put(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TRANSACTION_TIMEOUT_MS);
    var values = encoding.serializer(broker.registry());
    try (var producer = new KafkaProducer<>(settings, new StringSerializer(), values)) {
      producer.initTransactions();
      producer.beginTransaction();
      workload.send(
          events,
          event -> {
            // The commit fails if any send has.
            var unused = producer.send(record(event, contender.topics()));
          });
      producer.flush();
      double startCpuSeconds = contender.jvm().cpuSeconds();
      long startNanos = System.nanoTime();
      producer.commitTransaction();
      contender.awaitOutput(workload);
      return new Cost(
          contender.jvm().cpuSeconds() - startCpuSeconds, (System.nanoTime() - startNanos) / 1e9);
    }
  }

  private static ProducerRecord<String, Event> record(Event event, TopicNames topics) {
    return event.value() instanceof ContainerEvent container
        ? new ProducerRecord<>(topics.containerEvents(), container.getContainerId(), event)
        : new ProducerRecord<>(topics.schedulerSnapshots(), event.cluster(), event);
  }
}
