package io.tenantmeter.server.api;

/** Where a publisher sends events. It holds no secret: a URL's user and password are dropped. */
public record Connection(String bootstrapServers, String schemaRegistry, String topicPrefix) {
  public Connection {
    schemaRegistry = schemaRegistry.replaceAll("://[^/]*@", "://");
  }
}
