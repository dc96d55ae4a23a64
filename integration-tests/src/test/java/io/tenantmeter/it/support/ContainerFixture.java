package io.tenantmeter.it.support;

import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.kafka.KafkaContainer;

/** Apache's broker and Confluent's registry in Docker. An outage is a pause, which keeps ports. */
final class ContainerFixture extends KafkaFixture {
  private static final String INSIDE_LISTENER = "kafka:19092";
  private static final int REGISTRY_PORT = 8081;

  private final Network network = Network.newNetwork();
  private final KafkaContainer broker =
      new KafkaContainer("apache/kafka:4.1.0")
          .withNetwork(network)
          .withListener(INSIDE_LISTENER)
          .withEnv("KAFKA_GROUP_MIN_SESSION_TIMEOUT_MS", "1000");
  private final GenericContainer<?> registry =
      new GenericContainer<>("confluentinc/cp-schema-registry:8.1.0")
          .withNetwork(network)
          .withExposedPorts(REGISTRY_PORT)
          .withEnv("SCHEMA_REGISTRY_HOST_NAME", "registry")
          .withEnv("SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS", "PLAINTEXT://" + INSIDE_LISTENER)
          .withEnv("SCHEMA_REGISTRY_SCHEMA_COMPATIBILITY_LEVEL", "none")
          .waitingFor(Wait.forHttp("/subjects").withStartupTimeout(ChildProcess.PATIENCE));

  ContainerFixture() {
    broker.start();
    registry.start();
  }

  @Override
  public String bootstrapServers() {
    return broker.getBootstrapServers();
  }

  @Override
  public String registryUrl() {
    return "http://" + registry.getHost() + ":" + registry.getMappedPort(REGISTRY_PORT);
  }

  @Override
  public void stopBroker() {
    pause(broker);
  }

  @Override
  public void startBroker() {
    resume(broker);
  }

  @Override
  public void stopRegistry() {
    pause(registry);
  }

  @Override
  public void startRegistry() {
    resume(registry);
  }

  @Override
  public void close() {
    registry.stop();
    broker.stop();
    network.close();
  }

  private static void pause(GenericContainer<?> container) {
    container.getDockerClient().pauseContainerCmd(container.getContainerId()).exec();
  }

  private static void resume(GenericContainer<?> container) {
    container.getDockerClient().unpauseContainerCmd(container.getContainerId()).exec();
  }
}
