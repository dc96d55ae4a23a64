package io.tenantmeter.app.repair;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.cli.ConnectionOptions;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.server.client.Endpoints;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Gives refused events another try. */
@Command(
    name = "replay",
    description = "Send refused events, unchanged, back to the topics that they came from.",
    footer = {"", "`dead-letters list` with the same filters shows what would be sent."})
final class ReplayDeadLettersCommand implements Callable<Integer> {
  @Spec private CommandSpec command;
  @Mixin private DeadLetterFilter filter = new DeadLetterFilter();
  @Mixin private ConnectionOptions connection = new ConnectionOptions();

  @Override
  public Integer call() {
    Predicate<DeadLetter> wanted = filter.predicate();
    Endpoints endpoints = connection.endpoints();
    try (KafkaProducer<byte[], byte[]> producer = producer(endpoints)) {
      Replayer replayer = new Replayer(producer, endpoints.topics());
      DeadLetterTopic.forEach(
          endpoints,
          letter -> {
            if (wanted.test(letter)) {
              replayer.replay(letter);
            }
          });
      replayer.finish();
      return report(replayer);
    }
  }

  private int report(Replayer replayer) {
    long sent = replayer.count(Replayer.Outcome.SENT);
    long repeats = replayer.count(Replayer.Outcome.REPEAT);
    PrintWriter out = command.commandLine().getOut();
    out.println(
        "Replayed "
            + sent
            + (sent == 1 ? " dead letter" : " dead letters")
            + (repeats == 0 ? "." : ", leaving out " + repeats + " equal to those."));
    out.flush();
    long truncated = replayer.count(Replayer.Outcome.TRUNCATED);
    long foreign = replayer.count(Replayer.Outcome.FOREIGN);
    if (truncated + foreign > 0) {
      throw new CommandFailure(
          "Not replayed: %d too large to have been kept whole, %d not from an input topic"
              .formatted(truncated, foreign));
    }
    return 0;
  }

  private static KafkaProducer<byte[], byte[]> producer(Endpoints endpoints) {
    Map<String, Object> properties = new HashMap<>();
    properties.put(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, Limits.RECORD_BYTES);
    properties.putAll(endpoints.kafka());
    return new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }
}
