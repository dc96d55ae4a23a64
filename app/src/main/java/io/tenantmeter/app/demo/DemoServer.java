package io.tenantmeter.app.demo;

import io.tenantmeter.analysis.chargeback.RatesFile;
import io.tenantmeter.server.Server;
import io.tenantmeter.server.ServerConfig;
import io.tenantmeter.server.routes.AnalysisRoutes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Option;

/** The demo's own server, and the temporary directory that goes with it. */
final class DemoServer implements AutoCloseable {
  static final int DEFAULT_PORT = 7180;
  private static final int DEFAULT_KAFKA_PORT = 9092;
  private static final Logger LOG = LoggerFactory.getLogger(DemoServer.class);

  @Option(
      names = "--data-dir",
      paramLabel = "DIR",
      description = "Keep its data here (default: a temporary directory, removed at the end).")
  private @Nullable Path dataDir;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "For HTTP (default: 7180, or a free one).")
  private @Nullable Integer port;

  @Option(
      names = "--kafka-port",
      paramLabel = "N",
      description = "For Kafka (default: 9092, or a free one).")
  private @Nullable Integer kafkaPort;

  private @Nullable Path temporary;
  private @Nullable Server server;

  /** Ctrl-C waits for this to end, so that nothing writes to a directory that is being removed. */
  synchronized Server start() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "stop-demo"));
    Path directory = dataDir;
    if (directory == null) {
      temporary = Files.createTempDirectory("tenantmeter-demo");
      directory = temporary;
    }
    server =
        Server.start(
            ServerConfig.embedded(
                directory,
                port == null ? orFree(DEFAULT_PORT) : port,
                kafkaPort == null ? orFree(DEFAULT_KAFKA_PORT) : kafkaPort,
                AnalysisRoutes.withRates(RatesFile.example())));
    return server;
  }

  @Override
  public synchronized void close() {
    if (server != null) {
      server.close();
    }
    if (temporary != null) {
      try {
        Utils.delete(temporary.toFile());
      } catch (IOException e) {
        LOG.warn("Cannot remove {}: {}", temporary, e.getMessage());
      }
    }
  }

  /** The port if it can be had, else 0, which takes any. */
  static int orFree(int wanted) {
    try (ServerSocket probe = new ServerSocket(wanted, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    } catch (IOException e) {
      LOG.info("Port {} is in use; taking a free one.", wanted);
      return 0;
    }
  }
}
