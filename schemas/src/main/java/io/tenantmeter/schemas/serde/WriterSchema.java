package io.tenantmeter.schemas.serde;

import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import org.apache.avro.Schema;

/**
 * A schema that a stranger wrote, checked so that reading with it is cheap.
 *
 * @param itemCost the most steps that one array or map item can take beyond reading its bytes
 */
public record WriterSchema(Schema schema, int itemCost) {
  private static final int MAX_CHARACTERS = 1 << 20;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_TYPES = 10_000;

  /** Throws {@link InvalidEventException} for a schema that is broken, recursive or too large. */
  public static WriterSchema parse(String text) {
    if (text.length() > MAX_CHARACTERS) {
      throw refusal("is longer than " + MAX_CHARACTERS + " characters");
    }
    Schema schema;
    try {
      schema = new Schema.Parser().setValidateDefaults(false).parse(text);
    } catch (RuntimeException | StackOverflowError e) {
      // Avro follows a chain of named types by recursion, before any limit here can apply.
      throw refusal("is not valid Avro: " + e.getMessage());
    }
    Walk walk = new Walk();
    walk.visit(schema, 0);
    return new WriterSchema(schema, 1 + walk.emptyTypes);
  }

  private static InvalidEventException refusal(String problem) {
    return new InvalidEventException(Refusal.UNREADABLE, "the writer's schema " + problem);
  }

  /** Counts a named type at each use, since that is what reading it costs. */
  private static final class Walk {
    private int types;
    private int emptyTypes;

    void visit(Schema schema, int depth) {
      if (depth > MAX_DEPTH) {
        throw refusal("is recursive, or nested deeper than " + MAX_DEPTH);
      }
      if (++types > MAX_TYPES) {
        throw refusal("has over " + MAX_TYPES + " types");
      }
      switch (schema.getType()) {
        case RECORD -> {
          emptyTypes++;
          for (Schema.Field field : schema.getFields()) {
            emptyTypes += takesNoBytes(field.schema()) ? 1 : 0;
            visit(field.schema(), depth + 1);
          }
        }
        case UNION -> schema.getTypes().forEach(branch -> visit(branch, depth + 1));
        case ARRAY -> visit(schema.getElementType(), depth + 1);
        case MAP -> visit(schema.getValueType(), depth + 1);
        default -> {}
      }
    }

    private static boolean takesNoBytes(Schema schema) {
      return schema.getType() == Schema.Type.NULL
          || (schema.getType() == Schema.Type.FIXED && schema.getFixedSize() == 0);
    }
  }
}
