package io.tenantmeter.server.client;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.TopicNames;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;

/**
 * Where the topics are. The properties may hold secrets.
 *
 * @param kafka properties for every Kafka client, bootstrap.servers among them
 * @param registry properties for the registry's client, its URL among them
 */
public record Endpoints(
    Map<String, String> kafka, Map<String, String> registry, TopicNames topics) {
  public String bootstrapServers() {
    return requireNonNull(kafka.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG));
  }

  @Override
  public String toString() {
    return topics.prefix() + "* at " + bootstrapServers();
  }
}
