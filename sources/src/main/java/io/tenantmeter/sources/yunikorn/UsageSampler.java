package io.tenantmeter.sources.yunikorn;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.kubernetes.PodMetrics;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins Kubernetes' pod metrics to the running containers. */
final class UsageSampler {
  /** Timestamps are whole seconds and windows are not, so consecutive windows miss by this much. */
  private static final long SLACK_MS = 1000;

  private final Events events;
  private final Consumer<Event> out;
  private final Consumer<String> notices;
  private Map<String, Long> sampledToMs = Map.of();
  private @Nullable String failure;

  UsageSampler(Events events, Consumer<Event> out, Consumer<String> notices) {
    this.events = events;
    this.out = out;
    this.notices = notices;
  }

  /** Without metrics use is unknown for a while; that must not hold up the allocations. */
  void sample(PodMetrics metrics, ApplicationListing listing, YunikornOpenContainers containers) {
    Map<String, PodMetrics.Sample> samples;
    try {
      samples = metrics.read();
    } catch (IOException e) {
      if (!Objects.equals(failure, e.getMessage())) {
        notices.accept("Use is unknown until Kubernetes' metrics can be read: " + e.getMessage());
      }
      failure = e.getMessage();
      return;
    }
    if (failure != null) {
      notices.accept("Kubernetes' metrics can be read again.");
    }
    failure = null;
    Map<String, Long> sampled = new HashMap<>();
    for (YunikornContainer container : containers.all()) {
      YunikornApplication.Ask ask = listing.ask(container.key());
      PodMetrics.Sample sample = ask == null || ask.pod() == null ? null : samples.get(ask.pod());
      if (container.running() && sample != null) {
        sampled.put(container.id(), publish(container, sample));
      }
    }
    sampledToMs = sampled;
  }

  /** Returns the time up to which the container is now sampled. */
  private long publish(YunikornContainer container, PodMetrics.Sample sample) {
    // A pod's name may be its predecessor's, so nothing from before the start counts.
    long fromMs = sampledToMs.getOrDefault(container.id(), container.sinceMs());
    long windowStartMs = sample.timeMs() - sample.windowMs();
    long startMs = windowStartMs <= fromMs + SLACK_MS ? fromMs : windowStartMs;
    if (sample.timeMs() <= startMs) {
      return fromMs;
    }
    Double bytes = sample.memoryBytes();
    out.accept(
        events.usage(
            sample.timeMs(),
            container.id(),
            container.subject(),
            sample.timeMs() - startMs,
            sample.cores(),
            bytes == null ? null : bytes / Resources.BYTES_PER_MB));
    return sample.timeMs();
  }
}
