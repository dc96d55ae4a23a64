package io.tenantmeter.topology.runtime;

import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.PipelineException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Creates the topics that are missing, and checks the partitions of those that are there. */
final class Topics {
  private static final int DEFAULT_PARTITIONS = 4;
  private static final Duration DEAD_LETTER_RETENTION = Duration.ofDays(90);
  private static final String INTERNAL_BYTES = Integer.toString(Layout.INTERNAL_RECORD_BYTES);

  /** Only closed segments are compacted or deleted, so they are kept small. */
  private static final Map<String, String> COMMON_CONFIG =
      Map.of(
          TopicConfig.MAX_MESSAGE_BYTES_CONFIG, INTERNAL_BYTES,
          TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(128 << 20),
          TopicConfig.SEGMENT_MS_CONFIG, Long.toString(Duration.ofDays(1).toMillis()));

  static final Map<String, String> CHANGELOG_CONFIG = COMMON_CONFIG;

  private final Admin admin;
  private final PipelineConfig config;
  private final TopicNames names;

  Topics(Admin admin, PipelineConfig config) {
    this.admin = admin;
    this.config = config;
    names = config.topics();
  }

  Layout ensure() throws ExecutionException, InterruptedException {
    Map<String, Integer> existing = partitionCounts();
    int wanted = Objects.requireNonNullElse(config.partitions(), DEFAULT_PARTITIONS);

    int inputs =
        Math.max(
            existing.getOrDefault(names.containerEvents(), 0),
            existing.getOrDefault(names.schedulerSnapshots(), 0));
    boolean hasEvents = existing.containsKey(names.containerEvents());
    int first = hasEvents ? inputs : Math.max(inputs, wanted);
    Layout fresh = new Layout(names, first);
    Layout layout = new Layout(names, existing.getOrDefault(fresh.deltasTopic(), first));
    check(layout, existing);
    List<NewTopic> missing =
        all(layout).stream().filter(topic -> !existing.containsKey(topic.name())).toList();
    for (KafkaFuture<Void> created : admin.createTopics(missing).values().values()) {
      try {
        created.get();
      } catch (ExecutionException e) {
        // Another instance may be starting too.
        if (!(e.getCause() instanceof TopicExistsException)) {
          throw e;
        }
      }
    }
    return layout;
  }

  /** Throws with an explanation if the topics no longer have the partitions that the state has. */
  void check(Layout layout) throws ExecutionException, InterruptedException {
    check(layout, partitionCounts());
  }

  private void check(Layout layout, Map<String, Integer> existing) {
    int partitions = layout.partitions();
    if (config.partitions() != null && config.partitions() != partitions) {
      throw new PipelineException(
          "The partitions setting is %d, but the topics under %s have %d. State is divided by that count, so it cannot change: drop the setting, or start anew under another topic prefix."
              .formatted(config.partitions(), names.prefix(), partitions));
    }
    existing.forEach(
        (topic, count) -> {
          boolean internal =
              topic.equals(layout.deltasTopic()) || topic.equals(layout.reroutedTopic());
          boolean input =
              topic.equals(names.containerEvents()) || topic.equals(names.schedulerSnapshots());
          if ((internal && count != partitions) || (input && count > partitions)) {
            throw new PipelineException(
                "Topic %s has %d partitions, but the pipeline's state is divided into %d. Nothing was miscounted. Create that topic again with %d partitions, or start anew under another topic prefix."
                    .formatted(topic, count, partitions, partitions));
          }
        });
  }

  private Map<String, Integer> partitionCounts() throws ExecutionException, InterruptedException {
    List<String> all = all(new Layout(names, 1)).stream().map(NewTopic::name).toList();
    Map<String, Integer> counts = new TreeMap<>();
    for (KafkaFuture<TopicDescription> topic :
        admin.describeTopics(all).topicNameValues().values()) {
      try {
        counts.put(topic.get().name(), topic.get().partitions().size());
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
          throw e;
        }
      }
    }
    return counts;
  }

  private List<NewTopic> all(Layout layout) {
    int partitions = layout.partitions();
    // The broker's clock, so that a producer's timestamp can neither be refused nor expire a
    // record.
    Map<String, String> input = Map.of(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime");
    // The pipeline deletes these records itself, once it has read them.
    Map<String, String> internal = Map.of(TopicConfig.RETENTION_MS_CONFIG, "-1");
    return List.of(
        topic(names.containerEvents(), partitions, input),
        topic(names.schedulerSnapshots(), 1, input),
        topic(layout.reroutedTopic(), partitions, internal),
        topic(layout.deltasTopic(), partitions, internal),
        topic(
            names.minuteRows(),
            partitions,
            kept("compact,delete", config.retention().minuteRows())),
        topic(
            names.hourRows(), partitions, kept("compact,delete", config.retention().coarseRows())),
        topic(names.deadLetters(), 1, kept("delete", DEAD_LETTER_RETENTION)));
  }

  private static Map<String, String> kept(String policy, Duration retention) {
    return Map.of(
        TopicConfig.CLEANUP_POLICY_CONFIG,
        policy,
        TopicConfig.RETENTION_MS_CONFIG,
        Long.toString(retention.toMillis()));
  }

  private NewTopic topic(String name, int partitions, Map<String, String> own) {
    Map<String, String> configs = new HashMap<>(COMMON_CONFIG);
    configs.putAll(own);
    return new NewTopic(
            name, Optional.of(partitions), Optional.ofNullable(config.replicationFactor()))
        .configs(configs);
  }
}
