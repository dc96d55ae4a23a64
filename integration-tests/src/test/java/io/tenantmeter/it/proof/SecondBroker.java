package io.tenantmeter.it.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/** Joins an embedded broker, so that a partition can lose its leader while the rest goes on. */
final class SecondBroker implements AutoCloseable {
  static final int NODE_ID = 2;
  private static final String VOTERS = "controller.quorum.voters";

  private final KafkaConfig config;
  private KafkaRaftServer server;

  SecondBroker(Path directory, Admin first) throws Exception {
    ConfigResource node = new ConfigResource(ConfigResource.Type.BROKER, "1");
    String voters = first.describeConfigs(List.of(node)).all().get().get(node).get(VOTERS).value();
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(NODE_ID)
        .setClusterId(first.describeCluster().clusterId().get())
        .setControllerListenerName("CONTROLLER")
        .setMetadataLogDirectory(directory.toString())
        .addDirectory(directory.toString())
        .run();
    config =
        new KafkaConfig(
            Map.ofEntries(
                Map.entry("process.roles", "broker"),
                Map.entry("node.id", "" + NODE_ID),
                Map.entry("log.dirs", directory.toString()),
                Map.entry("listeners", "CLIENT://127.0.0.1:0"),
                Map.entry("inter.broker.listener.name", "CLIENT"),
                Map.entry("controller.listener.names", "CONTROLLER"),
                Map.entry(VOTERS, voters),
                Map.entry(
                    "listener.security.protocol.map", "CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT"),
                Map.entry("transaction.state.log.num.partitions", "1"),
                Map.entry("broker.heartbeat.interval.ms", "500"),
                Map.entry("log.cleaner.dedupe.buffer.size", "2097152")),
            false);
    start();
  }

  void start() {
    server = new KafkaRaftServer(config, Time.SYSTEM);
    server.startup();
  }

  void stop() {
    server.shutdown();
    server.awaitShutdown();
  }

  @Override
  public void close() {
    stop();
  }
}
