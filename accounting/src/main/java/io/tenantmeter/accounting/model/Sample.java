package io.tenantmeter.accounting.model;

import io.tenantmeter.accounting.model.Load.Use;
import org.jspecify.annotations.Nullable;

/** A container's mean use over a period. A resource that was not measured has a negative use. */
public record Sample(
    long fromMs,
    long toMs,
    Owner owner,
    long milliVcores,
    long memoryMb,
    long usedMilliVcores,
    long usedMilliMb) {
  public static final long NOT_MEASURED = -1;

  public boolean measuresBoth() {
    return usedMilliVcores >= 0 && usedMilliMb >= 0;
  }

  /** The part of it from a time on, which must lie before its end. */
  public Sample from(long timeMs) {
    return timeMs <= fromMs
        ? this
        : new Sample(timeMs, toMs, owner, milliVcores, memoryMb, usedMilliVcores, usedMilliMb);
  }

  public @Nullable Use use(Resource resource) {
    boolean cpu = resource == Resource.CPU;
    long usedMilli = cpu ? usedMilliVcores : usedMilliMb;
    long sizeMilli = cpu ? milliVcores : memoryMb * Resource.MILLI;
    return usedMilli < 0 ? null : new Use(owner, resource, sizeMilli, usedMilli);
  }
}
