package io.tenantmeter.app.settings;

import io.tenantmeter.schemas.serde.RegistryConfig;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.StreamsConfig;

/** The groups of properties that are passed through to a client, each under its prefix. */
public enum ClientProperties {
  KAFKA,
  STREAMS,
  REGISTRY;

  /** After the group's prefix, passes a plug-in's own property on without a check. */
  private static final String UNCHECKED = "custom.";

  private static final Pattern STREAMS_CLIENT =
      Pattern.compile("((main\\.|restore\\.|global\\.)?consumer|producer|admin)\\.(.+)");

  String prefix() {
    return name().toLowerCase(Locale.ROOT) + ".";
  }

  /** Whether the setting is a property of this group. */
  boolean knows(String setting) {
    if (!setting.startsWith(prefix())) {
      return false;
    }
    String name = setting.substring(prefix().length());
    return name.startsWith(UNCHECKED)
        || switch (this) {
          case KAFKA -> isKafkaProperty(name);
          case STREAMS -> isStreamsProperty(name);
          case REGISTRY -> RegistryConfig.knows(name);
        };
  }

  /** The name by which the client knows a setting of this group. */
  String clientName(String setting) {
    String name = setting.substring(prefix().length());
    if (name.startsWith(UNCHECKED)) {
      return name.substring(UNCHECKED.length());
    }
    return this == REGISTRY && name.startsWith("ssl.") ? "schema.registry." + name : name;
  }

  private static boolean isKafkaProperty(String name) {
    return ProducerConfig.configNames().contains(name)
        || ConsumerConfig.configNames().contains(name)
        || AdminClientConfig.configNames().contains(name)
        || name.startsWith("config.providers");
  }

  private static boolean isStreamsProperty(String name) {
    Matcher client = STREAMS_CLIENT.matcher(name);
    return StreamsConfig.configDef().names().contains(name)
        || name.startsWith(StreamsConfig.TOPIC_PREFIX)
        || isKafkaProperty(client.matches() ? client.group(3) : name);
  }
}
