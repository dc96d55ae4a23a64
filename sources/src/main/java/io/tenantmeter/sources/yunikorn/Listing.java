package io.tenantmeter.sources.yunikorn;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The active applications at one time. */
final class Listing {
  static final Listing EMPTY = new Listing(0, List.of());

  private final long timeMs;
  private final Map<String, Application> applications = new LinkedHashMap<>();
  private final Map<AskKey, Application.Ask> asks = new HashMap<>();
  private final Set<String> gangs = new HashSet<>();

  Listing(long timeMs, List<Application> active) {
    this.timeMs = timeMs;
    for (Application application : active) {
      applications.put(application.id(), application);
      for (Application.Ask ask : application.asks()) {
        asks.put(new AskKey(application.id(), ask.key()), ask);
        if (ask.placeholder()) {
          gangs.add(application.id());
        }
      }
    }
  }

  long timeMs() {
    return timeMs;
  }

  Collection<Application> applications() {
    return applications.values();
  }

  @Nullable Application application(String id) {
    return applications.get(id);
  }

  Application.@Nullable Ask ask(AskKey key) {
    return asks.get(key);
  }

  boolean hasPlaceholders(String application) {
    return gangs.contains(application);
  }
}
