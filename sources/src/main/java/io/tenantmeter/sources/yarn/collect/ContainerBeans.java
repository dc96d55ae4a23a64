package io.tenantmeter.sources.yarn.collect;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.schemas.Limits;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.JsonTrees;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.yarn.YarnSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns NodeManagers' {@code ContainerResource_*} beans into samples whose periods abut.
 *
 * <p>A bean's {@code NumUsage} counts all of a container's measurements, but its mean covers only
 * the last {@code INumUsage} of them: those since the bean was last filled.
 */
final class ContainerBeans {
  static final String QUERY = "/jmx?qry=Hadoop:service=*,name=ContainerResource_*";

  private static final String PREFIX = "ContainerResource_";
  private static final long FORGET_MS = 3_600_000;

  private record Covered(long measurements, long untilMs, long seenAtMs) {}

  private final Map<String, Covered> byContainer = new HashMap<>();
  private final Events events;
  private final Notes notes;

  ContainerBeans(Events events, Notes notes) {
    this.events = events;
    this.notes = notes;
  }

  List<UnownedSample> read(JsonNode answer, long answeredAtMs) {
    List<UnownedSample> samples = new ArrayList<>();
    for (JsonNode bean : JsonTrees.objects(answer.path("beans"))) {
      String name = bean.path("name").asText();
      if (name.contains(PREFIX)) {
        read(name.substring(name.indexOf(PREFIX) + PREFIX.length()), bean, answeredAtMs, samples);
      }
    }
    return samples;
  }

  /** Forgets the containers that no node has listed for a long time. */
  void forgetOld(long nowMs) {
    byContainer.values().removeIf(covered -> nowMs > covered.seenAtMs() + FORGET_MS);
  }

  private void read(String id, JsonNode bean, long nowMs, List<UnownedSample> samples) {
    Covered before =
        byContainer.computeIfPresent(
            id, (key, old) -> new Covered(old.measurements(), old.untilMs(), nowMs));
    long measurements = bean.path("PMemUsageMBsNumUsage").asLong();
    long startMs = bean.path("StartTime").asLong();
    if (measurements <= 0 || (before != null && before.measurements() == measurements)) {
      return;
    }
    if (startMs <= 0) {
      notes.add("Skipped a container whose bean has no start time; on older Hadoop, use --log", id);
      return;
    }
    // The count starts again when the NodeManager does.
    boolean continues = before != null && before.measurements() < measurements;
    long fromMs = before != null ? before.untilMs() : startMs;
    long fresh = before != null && continues ? measurements - before.measurements() : measurements;
    long finishMs = bean.path("FinishTime").asLong();
    long endMs = finishMs > 0 ? finishMs : nowMs;
    byContainer.put(id, new Covered(measurements, Math.max(fromMs, endMs), nowMs));
    long inMean = bean.path("PMemUsageMBsINumUsage").asLong(fresh);
    // Means that nobody read are gone, and their time stays unknown.
    long periodMs = Math.min(Limits.PERIOD_MS, (endMs - fromMs) * Math.min(inMean, fresh) / fresh);
    Double memoryMb = mean(bean, "PMemUsageMBsAvgMBs", 1);
    Double vcores =
        bean.path("MilliVcoreUsageNumUsage").asLong() > 0
            ? mean(bean, "MilliVcoreUsageAvgMilliVcores", 1000)
            : null;
    if (periodMs > 0 && (memoryMb != null || vcores != null)) {
      YarnSize size =
          new YarnSize(
              Math.max(0, bean.path("pMemLimitMBs").asLong()),
              Math.max(0, bean.path("vCoreLimit").asLong()),
              Map.of());
      samples.add(
          new UnownedSample(
              id, size, subject -> events.usage(endMs, id, subject, periodMs, vcores, memoryMb)));
    }
  }

  private static @Nullable Double mean(JsonNode bean, String field, double unitsInOne) {
    double value = bean.path(field).asDouble(-1);
    return Double.isFinite(value) && value >= 0
        ? Math.round(value / unitsInOne * 1000) / 1000.0
        : null;
  }
}
