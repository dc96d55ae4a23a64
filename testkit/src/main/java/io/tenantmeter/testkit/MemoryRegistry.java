package io.tenantmeter.testkit;

import io.tenantmeter.schemas.serde.SchemaRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A schema registry for tests with no server. Ids start at 1, and it knows no GUIDs. */
public final class MemoryRegistry implements SchemaRegistry {
  private final List<String> schemas = new ArrayList<>();

  @Override
  public synchronized int register(String subject, String schema) {
    if (!schemas.contains(schema)) {
      schemas.add(schema);
    }
    return schemas.indexOf(schema) + 1;
  }

  @Override
  public synchronized @Nullable String schemaById(int id) {
    return id >= 1 && id <= schemas.size() ? schemas.get(id - 1) : null;
  }

  @Override
  public @Nullable String schemaByGuid(UUID guid) {
    return null;
  }
}
