package io.tenantmeter.app.serve;

import io.tenantmeter.accounting.ledger.Retention;
import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.settings.ClientProperties;
import io.tenantmeter.app.settings.Periods;
import io.tenantmeter.app.settings.Setting;
import io.tenantmeter.app.settings.Settings;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.server.ServerConfig;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How the pipeline is laid out, and how long it keeps what. */
final class PipelineOptions {
  private static final int MAX_PARTITIONS = 1000;

  @Setting
  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "Of the topics that it creates. It cannot change later.")
  private @Nullable Integer partitions;

  @Setting
  @Option(
      names = "--replication-factor",
      paramLabel = "N",
      description = "Of the topics that it creates (default: the broker's).")
  private @Nullable Short replicationFactor;

  @Setting
  @Option(
      names = "--standby-replicas",
      paramLabel = "N",
      description =
          "Warm copies of each store on other instances (default: 1 on an external Kafka).")
  private @Nullable Integer standbyReplicas;

  @Setting
  @Option(
      names = "--correction-period",
      paramLabel = "PERIOD",
      converter = Periods.class,
      description = "How far before a cluster's latest event corrections count (default: 35d).")
  private Duration correctionPeriod = Retention.DEFAULT.correctionPeriod();

  @Setting
  @Option(
      names = "--settling-period",
      paramLabel = "PERIOD",
      converter = Periods.class,
      description = "How long time must be unchanged before it is final (default: 7d).")
  private Duration settlingPeriod = Retention.DEFAULT.settlingPeriod();

  @Setting
  @Option(
      names = "--minute-retention",
      paramLabel = "PERIOD",
      converter = Periods.class,
      description = "How long minute rows are kept (default: 35d).")
  private Duration minuteRows = Retention.DEFAULT.minuteRows();

  @Setting
  @Option(
      names = "--coarse-retention",
      paramLabel = "PERIOD",
      converter = Periods.class,
      description = "How long coarser rows are kept (default: 1098d).")
  private Duration coarseRows = Retention.DEFAULT.coarseRows();

  @Setting
  @Option(names = "--user-minute-rows", description = "Also publish minute rows for users.")
  private boolean userMinuteRows;

  ServerConfig.Tuning tuning(TopicNames topics) {
    if (partitions != null && (partitions < 1 || partitions > MAX_PARTITIONS)) {
      throw new CommandFailure("--partitions must lie between 1 and " + MAX_PARTITIONS);
    }
    if (replicationFactor != null && replicationFactor < 1) {
      throw new CommandFailure("--replication-factor must be at least 1");
    }
    if (coarseRows.compareTo(minuteRows) < 0) {
      throw new CommandFailure("--coarse-retention must be at least --minute-retention");
    }
    Retention retention = new Retention(correctionPeriod, settlingPeriod, minuteRows, coarseRows);
    return new ServerConfig.Tuning(
        topics, partitions, replicationFactor, retention, userMinuteRows);
  }

  /** The streams.* settings, with the standby replicas. */
  Map<String, String> streams(Settings settings, ServerConfig.Backend backend) {
    Map<String, String> streams = settings.properties(ClientProperties.STREAMS);
    if (standbyReplicas != null) {
      if (standbyReplicas < 0) {
        throw new CommandFailure("--standby-replicas must not be negative");
      }
      streams.put(StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG, standbyReplicas.toString());
    }
    streams.putIfAbsent(
        StreamsConfig.NUM_STANDBY_REPLICAS_CONFIG,
        backend instanceof ServerConfig.External ? "1" : "0");
    return streams;
  }
}
