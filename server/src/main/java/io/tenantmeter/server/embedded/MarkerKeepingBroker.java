package io.tenantmeter.server.embedded;

import java.util.Optional;
import kafka.server.BrokerServer;
import kafka.server.SharedServer;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.network.ListenerName;
import org.apache.kafka.metadata.KRaftMetadataCache;

/**
 * Kafka's broker without KAFKA-20734. Since 4.3.0 it takes a partition with no leader for a deleted
 * one, and completes a commit without writing that partition's marker. Readers there then wait for
 * ever, or a later abort takes the committed records with it. A lone broker's partitions lose their
 * leader at each stop, and at the start after a crash.
 *
 * <p>This class can go once {@code InterruptedCommitIT} passes without it.
 */
final class MarkerKeepingBroker extends BrokerServer {
  MarkerKeepingBroker(SharedServer shared) {
    super(shared);
  }

  /** Under this class's name, the broker would log at the product's level and not at Kafka's. */
  @Override
  public String loggerName() {
    return BrokerServer.class.getName();
  }

  /** The setter of a Scala field: the broker stores its new cache by it, before any use. */
  @Override
  public void metadataCache_$eq(KRaftMetadataCache unused) {
    super.metadataCache_$eq(
        new KRaftMetadataCache(config().nodeId(), () -> raftManager().client().kraftVersion()) {
          /** Told of {@link Node#noNode}, the coordinator holds the marker until there is one. */
          @Override
          public Optional<Node> getPartitionLeaderEndpoint(
              String topic, int partition, ListenerName listener) {
            Optional<Node> leader = super.getPartitionLeaderEndpoint(topic, partition, listener);
            return leader.isEmpty() && contains(new TopicPartition(topic, partition))
                ? Optional.of(Node.noNode())
                : leader;
          }
        });
  }
}
