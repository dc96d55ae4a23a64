package io.tenantmeter.it.release;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenantmeter.it.support.Checkout;
import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.ServerProcess;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.EventJson;
import io.tenantmeter.schemas.TopicNames;
import io.tenantmeter.schemas.serde.AvroSerializer;
import io.tenantmeter.schemas.serde.RegistryClient;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.history.Histories;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/**
 * Records the data directories of the release whose launcher {@code -Dtenantmeter.launcher} names;
 * it runs only when named. RocksDB writes its path and the host's name into its files, so this
 * needs a host named localhost ({@code unshare -u}) and the right to create {@code
 * /var/lib/tenantmeter}.
 */
class ReleasedDataRecorder {
  private static final Path DATA_DIR = Path.of("/var/lib/tenantmeter");
  private static final Map<String, String> REFUSED_BY_CAUSE =
      Map.of(
          "UNREADABLE", "not an event",
          "MISSING_FIELD", "{\"type\":\"ALLOCATED\",\"time\":1700000000000}",
          "INVALID_TIME", "{\"type\":\"HEARTBEAT\",\"time\":1700000000}");

  private final String launcher =
      requireNonNull(System.getProperty("tenantmeter.launcher"), "-Dtenantmeter.launcher");
  private final Dice dice = new Dice(1);

  @Test
  void recordStopped() throws Exception {
    record(false);
  }

  @Test
  void recordKilled() throws Exception {
    record(true);
  }

  private void record(boolean killed) throws Exception {
    assertThat(InetAddress.getLocalHost().getHostName()).as("host name").isEqualTo("localhost");
    // This fails on a directory that exists, so only the recorder's own is ever deleted.
    Files.createDirectory(DATA_DIR);
    try (ServerProcess server = ServerProcess.embedded(this::command, DATA_DIR, "--partitions=2")) {
      ReleasedDataDirectory recording = newRecording(killed ? "killed" : "stopped");
      server.awaitReady();
      keepRecordsForEver(server);
      fillAndEnd(server, recording, killed);
      assertNoLocalPaths();
      SparseZip.pack(DATA_DIR, recording.archive());
    } finally {
      try (Stream<Path> paths = Files.walk(DATA_DIR)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }

  private void fillAndEnd(ServerProcess server, ReleasedDataDirectory recording, boolean killed)
      throws Exception {
    UpgradeHistory history = UpgradeHistory.draw(dice);
    List<FrozenInput> stored = freeze(server, history.before());
    List<FrozenInput> forgotten =
        freeze(server, Histories.cluster(dice, "forgotten", Duration.ofMinutes(2), 10));
    FrozenInput.write(stored, recording.storedInput());
    FrozenInput.write(freeze(server, history.after()), recording.laterInput());

    int quarter = stored.size() / 4;
    try (FrozenInputProducer producer = new FrozenInputProducer(server)) {
      producer.send(stored.subList(0, 2 * quarter));
      producer.send(forgotten);
      for (String refused : REFUSED_BY_CAUSE.values()) {
        producer.sendText(refused);
      }
      server.sync();
      // Forgetting drains the journal: the containers so far leave the heap.
      run("forget", "--cluster=forgotten", "--yes", "--server", server.url());
      Files.writeString(
          recording.deadLetters(),
          run("dead-letters", "list", "--format=json", "--server", server.url()));
      if (killed) {
        // A stop writes the stores' tables, which the kill then leaves behind their changelogs.
        server.stop();
        server.restart();
        server.awaitReady();
      }
      producer.send(stored.subList(2 * quarter, 3 * quarter));
      server.sync();
      // A trickle, so that a kill finds a transaction open and records in each stage.
      for (List<FrozenInput> batch : dice.batches(stored.subList(3 * quarter, stored.size()), 60)) {
        Thread.sleep(60);
        producer.send(batch);
      }
      if (killed) {
        server.kill();
      }
    }

    Map<String, Object> counts = new TreeMap<>();
    counts.put("events", stored.size() + forgotten.size());
    counts.put(
        "deadLetters",
        new TreeMap<>(
            REFUSED_BY_CAUSE.keySet().stream()
                .collect(Collectors.toMap(cause -> cause, cause -> 1))));
    if (!killed) {
      // These depend on the order of processing, which a kill leaves open.
      server.sync();
      counts.put("repeats", server.json("/v1/status").required("repeats"));
      server.stop();
    }
    Files.writeString(recording.counts(), new ObjectMapper().writeValueAsString(counts) + "\n");
  }

  /** Avro and JSON; those with no key mostly pass through the topic of rerouted records. */
  private List<FrozenInput> freeze(ServerProcess server, List<Event> events) {
    List<FrozenInput> inputs = new ArrayList<>();
    try (AvroSerializer<SpecificRecord> avro =
        new AvroSerializer<>(
            new RegistryClient(Map.of("schema.registry.url", server.url() + "/registry")))) {
      for (Event event : events) {
        String json = EventJson.format(event);
        inputs.add(
            new FrozenInput(
                json,
                dice.chance(0.8) ? FrozenInput.containerIdOf(event) : null,
                dice.chance(0.7)
                    ? avro.serialize(FrozenInput.topicOf(event), event.value())
                    : json.getBytes(UTF_8)));
      }
    }
    return inputs;
  }

  /** Otherwise a broker that starts years later would delete them while the test reads. */
  private static void keepRecordsForEver(ServerProcess server)
      throws ExecutionException, InterruptedException {
    TopicNames topics = TopicNames.DEFAULT;
    AlterConfigOp forEver =
        new AlterConfigOp(new ConfigEntry("retention.ms", "-1"), AlterConfigOp.OpType.SET);
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", server.bootstrapServers()))) {
      for (String topic :
          List.of(
              topics.containerEvents(),
              topics.schedulerSnapshots(),
              topics.minuteRows(),
              topics.hourRows(),
              topics.deadLetters())) {
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        admin.incrementalAlterConfigs(Map.of(resource, List.of(forEver))).all().get();
      }
    }
  }

  private void assertNoLocalPaths() throws IOException {
    List<String> localPaths =
        List.of(
            Path.of(launcher).toRealPath().getParent().getParent().toString(),
            Checkout.file("").toString(),
            System.getProperty("user.home") + "/",
            System.getProperty("java.io.tmpdir") + "/",
            System.getProperty("java.home"));
    try (Stream<Path> paths = Files.walk(DATA_DIR)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String content = Files.readString(file, ISO_8859_1);
        assertThat(localPaths).as("paths in %s", file).noneMatch(content::contains);
      }
    }
  }

  private ReleasedDataDirectory newRecording(String ending) throws IOException {
    String version = run("--version").strip().replace("Tenantmeter ", "");
    String format = Files.readString(DATA_DIR.resolve("format")).strip();
    Path parent = Files.createDirectories(ReleasedDataDirectory.FORMATS.resolve(format));
    return new ReleasedDataDirectory(
        Files.createDirectory(
            parent.resolve(ReleasedDataDirectory.FOLDER_PREFIX + version + "-" + ending)));
  }

  private String run(String... arguments) {
    return ChildProcess.run(command(List.of(arguments)), "").successfulOut();
  }

  private ProcessBuilder command(List<String> arguments) {
    return new ProcessBuilder(Stream.concat(Stream.of(launcher), arguments.stream()).toList());
  }
}
