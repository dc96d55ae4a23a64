package io.tenantmeter.topology.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tenantmeter.accounting.containers.OpenContainers;
import io.tenantmeter.accounting.report.Reports;
import io.tenantmeter.accounting.report.UnavailableException;
import io.tenantmeter.topology.InstanceStatus;
import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.Pipeline;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.messages.DeltaMessage;
import io.tenantmeter.topology.progress.InstanceProgress;
import io.tenantmeter.topology.progress.RegistryRetry;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyQueryMetadata;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.StreamsMetadata;
import org.apache.kafka.streams.state.HostInfo;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One instance on a real broker. */
final class StreamsPipeline implements Pipeline, LocalStores.Access {
  private static final Logger LOG = LoggerFactory.getLogger(StreamsPipeline.class);
  private static final long PURGE_EVERY_SECONDS = 60;

  private final PipelineConfig config;
  private final Layout layout;
  private final Admin admin;
  private final Offsets offsets;
  private final RecentLag recentLag;
  private final InstanceProgress progress = new InstanceProgress();
  private final RegistryRetry registry = new RegistryRetry();
  private final LocalStores stores;
  private final Supervisor supervisor;
  private final ScheduledExecutorService chores =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "pipeline-chores");
            thread.setDaemon(true);
            return thread;
          });

  StreamsPipeline(PipelineConfig config, Layout layout, Admin admin, Properties settings) {
    this.config = config;
    this.layout = layout;
    this.admin = admin;
    offsets = new Offsets(admin, layout);
    recentLag = new RecentLag(offsets::lag, System::nanoTime);
    stores = new LocalStores(layout, progress, registry, this);
    supervisor =
        new Supervisor(
            () -> new KafkaStreams(Wiring.of(layout, config, progress, registry), settings),
            this::checkTopics,
            chores);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The purge handles its own failures.
  void start() {
    supervisor.start();
    chores.scheduleWithFixedDelay(
        this::purge, PURGE_EVERY_SECONDS, PURGE_EVERY_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public State state() {
    return supervisor.state();
  }

  @Override
  public CompletableFuture<String> failure() {
    return supervisor.failure();
  }

  @Override
  public int partitions() {
    return layout.partitions();
  }

  @Override
  public Set<Integer> partitions(String topic) {
    return running().metadataForLocalThreads().stream()
        .flatMap(thread -> thread.activeTasks().stream())
        .flatMap(task -> task.topicPartitions().stream())
        .filter(partition -> partition.topic().equals(topic))
        .map(TopicPartition::partition)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  @Override
  public Reports reports() {
    return stores;
  }

  @Override
  public @Nullable Peer ownerOf(String cluster) {

    KeyQueryMetadata found =
        running()
            .queryMetadataForKey(
                Layout.WINDOWS_STORE, cluster.getBytes(UTF_8), Partitioner.byCluster(layout));
    if (found == null || found.activeHost().equals(HostInfo.unavailable())) {
      throw new UnavailableException("No instance holds cluster " + cluster + " yet");
    }
    Peer owner = peer(found.activeHost());
    return owner.equals(config.advertised()) ? null : owner;
  }

  @Override
  public List<Peer> peers() {
    return running().metadataForAllStreamsClients().stream()
        .map(StreamsMetadata::hostInfo)
        .map(StreamsPipeline::peer)
        .filter(peer -> !peer.equals(config.advertised()))
        .distinct()
        .toList();
  }

  @Override
  public InstanceStatus status() {
    return stores.status();
  }

  @Override
  public Lag lag() {
    Lag lag = offsets.lag();
    recentLag.invalidate();
    return lag;
  }

  @Override
  public boolean isDrained() {
    return recentLag.isDrained();
  }

  @Override
  public boolean awaitInput(Duration timeout) throws InterruptedException {
    boolean arrived = offsets.await(timeout);
    recentLag.invalidate();
    return arrived;
  }

  @Override
  public OpenContainers openContainers(String cluster, int limit) {
    return stores.openContainers(cluster, limit);
  }

  @Override
  public ReadOnlyKeyValueStore<Bytes, byte[]> store(String name, int partition) {
    return running()
        .store(
            StoreQueryParameters.fromNameAndType(
                    name, QueryableStoreTypes.<Bytes, byte[]>keyValueStore())
                .withPartition(partition));
  }

  @Override
  public void forget(String cluster) {
    Properties settings = new Properties();
    settings.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, "5000");
    settings.putAll(config.kafka());
    var order =
        new ProducerRecord<>(
            layout.deltasTopic(),
            layout.partitionOf(cluster),
            cluster.getBytes(UTF_8),
            new DeltaMessage.Forget(cluster).toBytes());
    var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    try {
      Offsets.get(producer.send(order));
    } finally {
      producer.close(Duration.ZERO);
    }
  }

  @Override
  public void close() {
    registry.stop();
    supervisor.close();
    chores.shutdownNow();
    admin.close(Duration.ZERO);
  }

  private KafkaStreams running() {
    KafkaStreams streams = supervisor.streams();
    if (streams.state() != KafkaStreams.State.RUNNING) {
      throw new UnavailableException("The pipeline is " + state().name().toLowerCase(Locale.ROOT));
    }
    return streams;
  }

  private void checkTopics() {
    try {
      new Topics(admin, config).check(layout);
    } catch (ExecutionException e) {
      LOG.debug("The topics could not be checked", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void purge() {
    try {
      offsets.purge();
    } catch (UnavailableException e) {
      LOG.warn(
          "Records that were read could not be deleted from the internal topics: {}",
          e.getMessage());
    }
  }

  private static Peer peer(HostInfo address) {
    return new Peer(address.host(), address.port());
  }
}
