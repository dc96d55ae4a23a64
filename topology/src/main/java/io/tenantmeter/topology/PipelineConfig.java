package io.tenantmeter.topology;

import io.tenantmeter.accounting.ledger.Retention;
import io.tenantmeter.schemas.Event;
import io.tenantmeter.schemas.TopicNames;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serializer;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline instance needs.
 *
 * @param kafka properties for every Kafka client, bootstrap.servers among them
 * @param streams Streams properties, laid over the pipeline's own
 * @param partitions of the topics that it creates; null takes what exists, or the default
 * @param replicationFactor of the topics that it creates; null takes the broker's default
 * @param advertised where other instances reach this one's HTTP server
 * @param userMinuteRows whether the minute topic also gets rows for users
 * @param events reads input values. It throws RegistryUnavailableException to have a record tried
 *     again; anything else that it throws makes a dead letter
 * @param rows writes the reporting topics' values, and may throw the same
 */
public record PipelineConfig(
    Map<String, String> kafka,
    Map<String, String> streams,
    TopicNames topics,
    @Nullable Integer partitions,
    @Nullable Short replicationFactor,
    Path stateDir,
    Pipeline.Peer advertised,
    Retention retention,
    boolean userMinuteRows,
    Supplier<Deserializer<Event>> events,
    Supplier<Serializer<SpecificRecord>> rows,
    Clock clock) {}
