package io.tenantmeter.app.cli;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.app.settings.ClientProperties;
import io.tenantmeter.app.settings.Setting;
import io.tenantmeter.app.settings.Settings;
import io.tenantmeter.schemas.TopicNames;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** An external broker and registry, and how values are written there. */
public final class KafkaOptions {
  private static final Pattern PREFIX_FORM = Pattern.compile("[A-Za-z0-9._-]{0,150}");

  @Setting
  @Option(
      names = "--bootstrap-servers",
      paramLabel = "HOST:PORT",
      description = "Kafka brokers, separated by commas.")
  private @Nullable String bootstrapServers;

  @Setting
  @Option(names = "--schema-registry", paramLabel = "URL", description = "The schema registry.")
  private @Nullable String schemaRegistry;

  @Setting
  @Option(
      names = "--topic-prefix",
      paramLabel = "TEXT",
      description = "What the topics' names start with (default: tenantmeter.).")
  private @Nullable String topicPrefix;

  @Setting
  @Option(
      names = "--value-serializer",
      paramLabel = "CLASS",
      description = "A Kafka serializer to write Avro records with, in place of the built-in one.")
  private @Nullable String valueSerializer;

  public @Nullable String bootstrapServers() {
    return bootstrapServers;
  }

  public @Nullable String schemaRegistry() {
    return schemaRegistry;
  }

  public @Nullable String valueSerializer() {
    return valueSerializer;
  }

  /** The topics under the prefix that was set, else the given ones. */
  public TopicNames topicsOr(TopicNames otherwise) {
    if (topicPrefix == null) {
      return otherwise;
    }
    if (!PREFIX_FORM.matcher(topicPrefix).matches()) {
      throw new CommandFailure(
          "--topic-prefix takes up to 150 letters, digits, dots, dashes and underscores");
    }
    return new TopicNames(topicPrefix);
  }

  /** The kafka.* settings with the brokers' address. */
  public static Map<String, String> kafkaProperties(Settings settings, String bootstrapServers) {
    Map<String, String> properties = settings.properties(ClientProperties.KAFKA);
    properties.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, bootstrapServers);
    return properties;
  }
}
