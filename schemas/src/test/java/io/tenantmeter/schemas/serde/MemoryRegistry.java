package io.tenantmeter.schemas.serde;

import io.tenantmeter.schemas.RegistryUnavailableException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Ids count from 1, and a schema's GUID holds its id. */
final class MemoryRegistry implements SchemaRegistry {
  final List<String> schemas = new ArrayList<>();
  boolean down;
  int lookups;

  @Override
  public int register(String subject, String schema) {
    schemas.add(schema);
    return schemas.size();
  }

  @Override
  public String schemaById(int id) {
    if (down) {
      throw new RegistryUnavailableException("down", null);
    }
    lookups++;
    return id >= 1 && id <= schemas.size() ? schemas.get(id - 1) : null;
  }

  @Override
  public String schemaByGuid(UUID guid) {
    return schemaById((int) guid.getLeastSignificantBits());
  }
}
