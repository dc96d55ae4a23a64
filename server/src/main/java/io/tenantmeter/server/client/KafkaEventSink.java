package io.tenantmeter.server.client;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.RegistryClient;
import io.tenantmeter.schemas.serde.ValueSerdes;
import io.tenantmeter.topology.ClientTuning;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Sends events to the input topics. It connects on first use, and again after a failure. */
public final class KafkaEventSink implements EventSink {
  private static final int REACH_TIMEOUT_MS = 20_000;

  private record Link(Endpoints endpoints, KafkaProducer<String, SpecificRecord> producer) {}

  private final Supplier<Endpoints> locate;
  private final @Nullable String serializerClass;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
  private final Callback keepFailure =
      (sent, e) -> {
        if (e != null) {
          failure.compareAndSet(null, e);
        }
      };
  private @Nullable Link link;

  /**
   * Connects to nothing yet.
   *
   * @param serializerClass a Kafka serializer for the values; null takes the built-in one
   */
  public KafkaEventSink(Supplier<Endpoints> locate, @Nullable String serializerClass) {
    this.locate = locate;
    this.serializerClass = serializerClass;
  }

  /** Connects now, for a caller that would rather fail before it has begun. */
  public void connect() throws IOException {
    link();
  }

  @Override
  public void accept(Event event) throws IOException {
    try {
      Link to = link();
      // The callback keeps the outcome.
      var unused = to.producer().send(record(event, to.endpoints().topics()), keepFailure);
    } catch (KafkaException | RegistryUnavailableException e) {
      failure.set(e);
    }
    throwFailure();
  }

  @Override
  public void flush() throws IOException {
    if (link != null) {
      link.producer().flush();
    }
    throwFailure();
  }

  @Override
  public void close() throws IOException {
    flush();
    disconnect();
  }

  /** Keyed so that the pipeline finds each container's events on the partition that keeps it. */
  private static ProducerRecord<String, SpecificRecord> record(Event event, TopicNames topics) {
    if (event instanceof Event.Container container) {
      String key = Objects.requireNonNullElse(container.value().getContainerId(), event.cluster());
      return new ProducerRecord<>(topics.containerEvents(), key, event.value());
    }
    return new ProducerRecord<>(topics.schedulerSnapshots(), event.cluster(), event.value());
  }

  private Link link() throws IOException {
    if (link == null) {
      link = newLink();
    }
    return link;
  }

  private Link newLink() throws IOException {
    Endpoints endpoints;
    try {
      endpoints = locate.get();
    } catch (ServerFailure e) {
      if (e.status() == ServerFailure.NO_ANSWER || e.status() >= 500) {
        throw new IOException(e.getMessage(), e);
      }
      throw e;
    }
    checkTopics(endpoints);
    Map<String, Object> properties = new HashMap<>();
    properties.putAll(ClientTuning.PRODUCER);
    // A partition that is just being created may refuse the first batch and take the second, and
    // then the first can never be written.
    properties.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    properties.put(ProducerConfig.LINGER_MS_CONFIG, 50);
    properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Limits.RECORD_BYTES);
    properties.putAll(endpoints.kafka());
    Serializer<SpecificRecord> values =
        new ValueSerdes(new RegistryClient(endpoints.registry()), endpoints.registry())
            .serializer(serializerClass);
    return new Link(endpoints, new KafkaProducer<>(properties, new StringSerializer(), values));
  }

  /** A broker left to create a topic would give it the wrong partitions and size limit. */
  private static void checkTopics(Endpoints endpoints) throws IOException {
    List<String> topics =
        List.of(endpoints.topics().containerEvents(), endpoints.topics().schedulerSnapshots());
    try (Admin admin = Admin.create(new HashMap<>(endpoints.kafka()))) {
      admin
          .describeTopics(topics, new DescribeTopicsOptions().timeoutMs(REACH_TIMEOUT_MS))
          .allTopicNames()
          .get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException) {
        throw new IOException(
            "The topics " + endpoints + " do not exist yet; `tenantmeter serve` creates them", e);
      }
      throw sendFailure("Cannot reach Kafka at " + endpoints.bootstrapServers(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("Interrupted while connecting to Kafka", e);
    }
  }

  private void throwFailure() throws IOException {
    Exception cause = failure.get();
    if (cause == null) {
      return;
    }
    disconnect();
    failure.set(null);
    throw cause instanceof RegistryUnavailableException
        ? new IOException(cause.getMessage(), cause)
        : sendFailure("Cannot send to Kafka", cause);
  }

  /** Gives a failure that may pass, and throws one that will not. */
  private static IOException sendFailure(String what, Exception failure) {
    String message = what + ": " + CommandFailure.rootMessage(failure);
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof AuthenticationException
          || cause instanceof AuthorizationException
          || cause instanceof SerializationException
          || cause instanceof ConfigException) {
        throw new CommandFailure(message, failure);
      }
    }
    return new IOException(message, failure);
  }

  private void disconnect() {
    if (link != null) {
      link.producer().close(Duration.ZERO);
      link = null;
    }
  }
}
