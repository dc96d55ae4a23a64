package io.tenantmeter.app.yarn;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.EventRules;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.JsonClient;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses bad options before any work starts. */
final class OptionChecks {
  private OptionChecks() {}

  static void clusterName(String cluster) {
    try {
      long nowMs = System.currentTimeMillis();
      EventRules.check(new Events(cluster).heartbeat(nowMs), nowMs);
    } catch (InvalidEventException e) {
      throw new CommandFailure("--cluster: " + e.getMessage(), e);
    }
  }

  static void positive(String option, @Nullable Number value) {
    if (value != null && value.longValue() <= 0) {
      throw new CommandFailure(option + " must be above 0, not " + value);
    }
  }

  static void readable(String option, @Nullable Path file) {
    if (file != null && (!Files.isRegularFile(file) || !Files.isReadable(file))) {
      throw new CommandFailure(option + ": " + file + " is not a file that can be read");
    }
  }

  static List<URI> addresses(String option, List<String> urls) {
    try {
      return urls.stream().map(JsonClient::baseUri).toList();
    } catch (IllegalArgumentException e) {
      throw new CommandFailure(option + ": " + e.getMessage(), e);
    }
  }
}
