package io.tenantmeter.schemas.serde;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;

/** A schema as a registry should hold it. */
public final class SchemaText {
  private static final ObjectMapper JSON = new ObjectMapper();

  private SchemaText() {}

  /** Without the Java generator's hints, so that it equals the {@code .avsc} file's schema. */
  public static String portable(Schema schema) {
    try {
      return withoutHints(JSON.readTree(schema.toString())).toString();
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode withoutHints(JsonNode node) {
    if (node instanceof ObjectNode object) {
      if (object.remove("avro.java.string") != null && object.size() == 1) {
        return object.get("type");
      }
      object.properties().forEach(field -> field.setValue(withoutHints(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int at = 0; at < array.size(); at++) {
        array.set(at, withoutHints(array.get(at)));
      }
    }
    return node;
  }
}
