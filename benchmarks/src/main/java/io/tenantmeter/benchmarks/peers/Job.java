package io.tenantmeter.benchmarks.peers;

import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.RegistryClient;
import io.tenantmeter.schemas.serde.RegistryConfig;
import io.tenantmeter.schemas.serde.SchemaRegistry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerConfig;

/** One peer and its surroundings; also the entry point of its JVM, which runs until it is ended. */
public record Job(Peer peer, String bootstrapServers, String registryUrl, Path stateDir) {
  public static void main(String[] args) throws Exception {
    Job job = new Job(Peer.valueOf(args[0]), args[1], args[2], Path.of(args[3]));
    switch (job.peer) {
      case DSL -> DslJob.run(job);
      case FLINK_HEAP, FLINK_ROCKSDB -> FlinkJob.run(job);
      case CONSUMER -> PlainConsumer.run(job);
    }
  }

  public List<String> arguments() {
    return List.of(peer.name(), bootstrapServers, registryUrl, stateDir.toString());
  }

  public TopicNames topics() {
    return new TopicNames(peer.label() + ".");
  }

  /** It has running totals as {@link WindowSums}; the latest of a key holds. */
  public String outputTopic() {
    return topics().prefix() + "output";
  }

  Properties settings(Map<String, String> tuning) {
    Properties settings = new Properties();
    settings.put(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    settings.putAll(tuning);
    return settings;
  }

  static SchemaRegistry registry(String url) {
    return new RegistryClient(Map.of(RegistryConfig.URL, url));
  }
}
