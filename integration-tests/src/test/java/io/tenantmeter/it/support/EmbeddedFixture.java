package io.tenantmeter.it.support;

import io.javalin.Javalin;
import io.tenantmeter.server.embedded.EmbeddedBroker;
import io.tenantmeter.server.embedded.EmbeddedRegistry;
import io.tenantmeter.server.embedded.RegistryRoutes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;

/** The product's own broker and registry, in the test's JVM. */
final class EmbeddedFixture extends KafkaFixture {
  private final Path directory;
  private final RegistryRoutes routes;
  private EmbeddedBroker broker;
  private Javalin registry;
  private int brokerPort;
  private int registryPort;

  EmbeddedFixture() {
    try {
      directory = Files.createTempDirectory(Checkout.scratch(), "kafka");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    routes = new RegistryRoutes(EmbeddedRegistry.open(directory.resolve("registry.json")));
    startBroker();
    startRegistry();
  }

  @Override
  public String bootstrapServers() {
    return "127.0.0.1:" + brokerPort;
  }

  @Override
  public String registryUrl() {
    return "http://127.0.0.1:" + registryPort + RegistryRoutes.PATH;
  }

  @Override
  public void stopBroker() {
    if (broker != null) {
      broker.close();
      broker = null;
    }
  }

  @Override
  public void startBroker() {
    // Like most external brokers, it leaves writing to disk to the system.
    Map<String, String> noSync = Map.of("log.flush.interval.messages", "" + Long.MAX_VALUE);
    broker = EmbeddedBroker.start(directory.resolve("kafka"), brokerPort, noSync);
    brokerPort = broker.port();
  }

  @Override
  public void stopRegistry() {
    if (registry != null) {
      registry.stop();
      registry = null;
    }
  }

  @Override
  public void startRegistry() {
    registry = Javalin.create(setup -> routes.mount(setup.routes)).start("127.0.0.1", registryPort);
    registryPort = registry.port();
  }

  @Override
  public void close() {
    stopRegistry();
    stopBroker();
    try {
      Utils.delete(directory.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
