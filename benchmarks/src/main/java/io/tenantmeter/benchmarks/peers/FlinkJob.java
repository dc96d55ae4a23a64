package io.tenantmeter.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.serde.EventDeserializer;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.TransactionNamingStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/**
 * State for each container, sums for each queue and minute, and an exactly-once sink, in one JVM.
 * It takes a container's events to be in order, and has no users, shares or peaks.
 */
final class FlinkJob {
  private static final String LOOPBACK = "127.0.0.1";
  private static final TypeInformation<Tuple2<String, Long>> QUEUE_AND_MINUTE =
      Types.TUPLE(Types.STRING, Types.LONG);

  private FlinkJob() {}

  static void run(Job job) throws Exception {
    var flink = StreamExecutionEnvironment.createLocalEnvironment(Tuning.THREADS, settings(job));
    flink
        .fromSource(source(job), WatermarkStrategy.noWatermarks(), "events")
        .keyBy(FlinkMeter.Input::containerId, Types.STRING)
        .process(new FlinkMeter())
        // Summed for a second and then added to a running total, so that no event is ever late.
        .keyBy(FlinkMeter.Charge::key, QUEUE_AND_MINUTE)
        .window(TumblingProcessingTimeWindows.of(Tuning.COMMIT_INTERVAL))
        .reduce(FlinkMeter.Charge::plus)
        .keyBy(FlinkMeter.Charge::key, QUEUE_AND_MINUTE)
        .reduce(FlinkMeter.Charge::plus)
        .sinkTo(sink(job));
    flink.execute(job.peer().label());
  }

  private static KafkaSource<FlinkMeter.Input> source(Job job) {
    return KafkaSource.<FlinkMeter.Input>builder()
        .setProperties(job.settings(Tuning.CONSUMER))
        .setGroupId(job.peer().label())
        .setTopics(job.topics().containerEvents())
        .setValueOnlyDeserializer(new Decoder(job.registryUrl()))
        .build();
  }

  private static KafkaSink<FlinkMeter.Charge> sink(Job job) {
    return KafkaSink.<FlinkMeter.Charge>builder()
        .setKafkaProducerConfig(job.settings(Tuning.PRODUCER))
        .setProperty(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, "600000")
        .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
        .setTransactionalIdPrefix(job.peer().label())
        // The default makes a new producer id for every checkpoint.
        .setTransactionNamingStrategy(TransactionNamingStrategy.POOLING)
        .setRecordSerializer(
            KafkaRecordSerializationSchema.<FlinkMeter.Charge>builder()
                .setTopic(job.outputTopic())
                .setKeySerializationSchema(new Keys())
                .setValueSerializationSchema(new Values())
                .build())
        .build();
  }

  private static Configuration settings(Job job) {
    Configuration settings = new Configuration();
    for (String address :
        List.of(
            "rest.address",
            "rest.bind-address",
            "jobmanager.rpc.address",
            "jobmanager.bind-host",
            "taskmanager.host",
            "taskmanager.bind-host")) {
      settings.setString(address, LOOPBACK);
    }
    settings.setString("rest.bind-port", "0");
    settings.setString("restart-strategy.type", "none");
    settings.setString("pipeline.object-reuse", "true");
    // Fails the job, where it would otherwise fall back on Kryo and be slow.
    settings.setString("pipeline.generic-types", "false");
    settings.setString(
        "execution.checkpointing.interval", Tuning.COMMIT_INTERVAL.toMillis() + "ms");
    settings.setString("execution.checkpointing.dir", job.stateDir().toUri().toString());
    if (job.peer() == Peer.FLINK_ROCKSDB) {
      settings.setString("state.backend.type", "rocksdb");
      settings.setString("execution.checkpointing.incremental", "true");
      settings.setString("state.backend.rocksdb.timer-service.factory", "HEAP");
      settings.setString("state.backend.rocksdb.use-bloom-filter", "true");
      settings.setString("taskmanager.memory.managed.size", "384m");
    }
    return settings;
  }

  /** Flink cannot find the type of a lambda here. */
  private static final class Keys implements SerializationSchema<FlinkMeter.Charge> {
    private static final long serialVersionUID = 1;

    @Override
    public byte[] serialize(FlinkMeter.Charge charge) {
      return (charge.queue() + "@" + charge.minute()).getBytes(UTF_8);
    }
  }

  private static final class Values implements SerializationSchema<FlinkMeter.Charge> {
    private static final long serialVersionUID = 1;

    @Override
    public byte[] serialize(FlinkMeter.Charge charge) {
      return charge.sums().toBytes();
    }
  }

  /** The product's own decoder. */
  private static final class Decoder extends AbstractDeserializationSchema<FlinkMeter.Input> {
    private static final long serialVersionUID = 1;

    private final String registryUrl;
    private transient @Nullable EventDeserializer events;

    Decoder(String registryUrl) {
      this.registryUrl = registryUrl;
    }

    @Override
    public void open(InitializationContext context) {
      events = new EventDeserializer(Job.registry(registryUrl));
    }

    @Override
    public FlinkMeter.Input deserialize(byte[] value) {
      Event event = requireNonNull(events).deserialize("events", value);
      return FlinkMeter.Input.of((ContainerEvent) event.value());
    }
  }
}
