package io.tenantmeter.benchmarks.rig;

import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.peers.Job;
import io.tenantmeter.benchmarks.peers.Peer;
import io.tenantmeter.benchmarks.peers.WindowSums;
import io.tenantmeter.schemas.TopicNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.NewTopic;

/** A running peer. Its output is whole when the use in it adds up to what was sent. */
public final class PeerJob implements Contender {
  private static final long POLL_MS = 100;

  private final Jvm jvm;
  private final TopicNames topics;
  private final LatestValues output;

  private PeerJob(Jvm jvm, TopicNames topics, LatestValues output) {
    this.jvm = jvm;
    this.topics = topics;
    this.output = output;
  }

  public static PeerJob start(Rig rig, Broker broker, Peer peer, String heap)
      throws IOException, ExecutionException, InterruptedException {
    var job =
        new Job(peer, broker.bootstrapServers(), broker.registryUrl(), rig.path(peer.label()));
    broker
        .admin()
        .createTopics(
            List.of(
                new NewTopic(job.topics().containerEvents(), PARTITIONS, (short) 1),
                new NewTopic(job.topics().schedulerSnapshots(), 1, (short) 1),
                new NewTopic(job.outputTopic(), PARTITIONS, (short) 1)))
        .all()
        .get();
    List<Path> libraries =
        peer.isFlink()
            ? List.of(Rig.CHECKOUT.resolve("benchmarks/target/flink-libraries/*"))
            : List.of();
    return new PeerJob(
        rig.server(heap, libraries, Job.class, job.arguments()),
        job.topics(),
        new LatestValues(broker, job.outputTopic()));
  }

  @Override
  public Jvm jvm() {
    return jvm;
  }

  @Override
  public TopicNames topics() {
    return topics;
  }

  @Override
  public void awaitOutput(Workload workload) throws Exception {
    jvm.await("the output to add up", POLL_MS, () -> usedSoFar() == workload.sentMillicoreMs());
  }

  @Override
  public void close() {
    output.close();
    jvm.close();
  }

  private long usedSoFar() {
    return output.readToEnd().stream()
        .mapToLong(value -> WindowSums.fromBytes(value).usedMillicoreMs())
        .sum();
  }
}
