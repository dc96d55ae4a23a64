package io.tenantmeter.server.embedded;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.properties.MetaPropertiesEnsemble;
import org.apache.kafka.raft.QuorumConfig;
import org.apache.kafka.server.ServerSocketFactory;
import org.slf4j.LoggerFactory;

/**
 * A controller and a broker on one formatted directory. {@link KafkaRaftServer} is that too, but
 * cannot be given a {@link MarkerKeepingBroker}.
 */
record KafkaNode(ControllerServer controller, BrokerServer broker) {
  static KafkaNode start(KafkaConfig config) {
    var stored =
        KafkaRaftServer.initializeLogDirs(
            config, LoggerFactory.getLogger(KafkaRaftServer.class), "");
    MetaPropertiesEnsemble identity = stored._1();
    SharedServer shared =
        new SharedServer(
            config,
            identity,
            Time.SYSTEM,
            Server.initializeMetrics(config, Time.SYSTEM, identity.clusterId().orElseThrow()),
            CompletableFuture.completedFuture(
                QuorumConfig.parseVoterConnections(config.quorumConfig().voters())),
            List.of(),
            new StandardFaultHandlerFactory(),
            ServerSocketFactory.INSTANCE);
    KafkaNode node =
        new KafkaNode(
            new ControllerServer(shared, KafkaRaftServer.configSchema(), stored._2()),
            new MarkerKeepingBroker(shared));
    node.controller.startup();
    node.broker.startup();
    return node;
  }

  /** The broker needs the controller to stop cleanly. */
  void stop() {
    broker.shutdown();
    controller.shutdown();
    broker.awaitShutdown();
    controller.awaitShutdown();
  }
}
