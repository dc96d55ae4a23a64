package io.tenantmeter.schemas.serde;

import io.tenantmeter.schemas.RegistryUnavailableException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RetriableException;

/** Tells a registry outage from a bad record, for classes that report both in their own way. */
final class PluginFailures {
  private static final List<Class<? extends Exception>> OUTAGES =
      List.of(
          RegistryUnavailableException.class,
          RetriableException.class,
          AuthenticationException.class,
          AuthorizationException.class,
          SocketException.class,
          SocketTimeoutException.class,
          UnknownHostException.class);

  private final SchemaRegistry registry;

  PluginFailures(SchemaRegistry registry) {
    this.registry = registry;
  }

  /** Throws {@link RegistryUnavailableException} if the call should be made again later. */
  <T> T call(Supplier<T> plugin) {
    try {
      return callOnce(plugin);
    } catch (RegistryUnavailableException e) {
      throw e;
    } catch (RuntimeException e) {
      // The failure may still hide an outage. It stands only if it recurs once the registry
      // answers.
      registry.schemaById(1);
      return callOnce(plugin);
    }
  }

  private static <T> T callOnce(Supplier<T> plugin) {
    try {
      return plugin.get();
    } catch (RuntimeException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        for (Class<? extends Exception> outage : OUTAGES) {
          if (outage.isInstance(cause)) {
            throw new RegistryUnavailableException("No schema registry: " + e.getMessage(), e);
          }
        }
      }
      throw e;
    }
  }
}
