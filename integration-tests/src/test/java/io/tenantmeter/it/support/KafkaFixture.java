package io.tenantmeter.it.support;

import io.tenantmeter.schemas.EventSink;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.RegistryConfig;
import io.tenantmeter.server.client.Endpoints;
import io.tenantmeter.server.client.KafkaEventSink;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A broker and a registry for servers in external mode: embedded ones in this JVM, or with {@code
 * -Pcontainers} Apache's broker and Confluent's registry in Docker.
 */
public abstract class KafkaFixture implements AutoCloseable {
  private static final AtomicLong PREFIXES = new AtomicLong();
  private static KafkaFixture shared;

  /** One for the whole run. Keep apart with {@link #newPrefix}; do not close or disturb it. */
  public static synchronized KafkaFixture shared() {
    if (shared == null) {
      shared = start();
    }
    return shared;
  }

  /** One of the test's own, which it may stop and must close. */
  public static KafkaFixture start() {
    return Boolean.getBoolean("tenantmeter.containers")
        ? new ContainerFixture()
        : new EmbeddedFixture();
  }

  public static String newPrefix() {
    return "test" + PREFIXES.incrementAndGet() + ".";
  }

  public abstract String bootstrapServers();

  public abstract String registryUrl();

  /** Takes the broker away; it keeps its data and its address. */
  public abstract void stopBroker();

  public abstract void startBroker();

  /** Takes the registry away; it keeps its schemas and its address. */
  public abstract void stopRegistry();

  public abstract void startRegistry();

  @Override
  public abstract void close();

  /** The flags that point {@code serve}, {@code publish} or {@code collect} here. */
  public List<String> arguments(String prefix) {
    return List.of(
        "--bootstrap-servers",
        bootstrapServers(),
        "--schema-registry",
        registryUrl(),
        "--topic-prefix",
        prefix);
  }

  public Endpoints endpoints(String prefix) {
    return new Endpoints(
        Map.of("bootstrap.servers", bootstrapServers()),
        Map.of(RegistryConfig.URL, registryUrl()),
        new TopicNames(prefix));
  }

  /** Sends events from this JVM, as {@code publish} does but with no check. */
  public EventSink sink(String prefix) {
    return new KafkaEventSink(() -> endpoints(prefix), null);
  }
}
