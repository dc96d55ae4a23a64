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
final class ApplicationListing {
  static final ApplicationListing EMPTY = new ApplicationListing(0, List.of());

  private final long timeMs;
  private final Map<String, YunikornApplication> applications = new LinkedHashMap<>();
  private final Map<AskKey, YunikornApplication.Ask> asks = new HashMap<>();
  private final Set<String> gangs = new HashSet<>();

  ApplicationListing(long timeMs, List<YunikornApplication> active) {
    this.timeMs = timeMs;
    for (YunikornApplication application : active) {
      applications.put(application.id(), application);
      for (YunikornApplication.Ask ask : application.asks()) {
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

  Collection<YunikornApplication> applications() {
    return applications.values();
  }

  @Nullable YunikornApplication application(String id) {
    return applications.get(id);
  }

  YunikornApplication.@Nullable Ask ask(AskKey key) {
    return asks.get(key);
  }

  boolean hasPlaceholders(String application) {
    return gangs.contains(application);
  }
}
