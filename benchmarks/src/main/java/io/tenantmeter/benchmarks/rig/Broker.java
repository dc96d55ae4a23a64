package io.tenantmeter.benchmarks.rig;

import io.javalin.Javalin;
import io.tenantmeter.schemas.serde.SchemaRegistry;
import io.tenantmeter.server.embedded.EmbeddedBroker;
import io.tenantmeter.server.embedded.EmbeddedRegistry;
import io.tenantmeter.server.embedded.RegistryRoutes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerConfig;

/**
 * A real broker and a registry, on loopback and in this JVM, so that no contender pays for them.
 */
public final class Broker implements AutoCloseable {
  /** A stall of a busy machine must not fence the only broker. */
  private static final String SESSION_MS = "60000";

  private static final String NEVER = Long.toString(Long.MAX_VALUE);
  private static final String A_DAY_MS = Long.toString(Duration.ofDays(1).toMillis());

  private final EmbeddedRegistry registry;
  private final Javalin http;
  private final EmbeddedBroker kafka;
  private final Admin admin;

  Broker(Path scratch) {
    registry = EmbeddedRegistry.open(scratch.resolve("registry.json"));
    http =
        Javalin.create(config -> new RegistryRoutes(registry).mount(config.routes))
            .start("127.0.0.1", 0);
    kafka =
        EmbeddedBroker.start(
            scratch.resolve("broker"),
            0,
            Map.of(
                "broker.session.timeout.ms",
                SESSION_MS,
                // Kafka's own default, as on a cluster that has replicas.
                "log.flush.interval.messages",
                NEVER,
                // A peer stamps its records with event time, which is long past.
                "log.retention.check.interval.ms",
                A_DAY_MS,
                "log.initial.task.delay.ms",
                A_DAY_MS,
                "log.cleaner.backoff.ms",
                A_DAY_MS));
    admin = Admin.create(clientSettings());
  }

  public String bootstrapServers() {
    return kafka.bootstrapServers();
  }

  public String registryUrl() {
    return "http://127.0.0.1:" + http.port() + RegistryRoutes.PATH;
  }

  public SchemaRegistry registry() {
    return registry;
  }

  /** The size of each topic under a prefix. */
  public Map<String, Long> topicBytes(String prefix)
      throws ExecutionException, InterruptedException {
    int node = admin.describeCluster().nodes().get().iterator().next().id();
    return admin.describeLogDirs(List.of(node)).allDescriptions().get().values().stream()
        .flatMap(directories -> directories.values().stream())
        .flatMap(directory -> directory.replicaInfos().entrySet().stream())
        .filter(replica -> replica.getKey().topic().startsWith(prefix))
        .collect(
            Collectors.toMap(
                replica -> replica.getKey().topic().substring(prefix.length()),
                replica -> replica.getValue().size(),
                Long::sum,
                TreeMap::new));
  }

  Admin admin() {
    return admin;
  }

  Properties clientSettings() {
    Properties settings = new Properties();
    settings.put(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers());
    return settings;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    kafka.close();
    http.stop();
  }
}
