package io.tenantmeter.accounting.lifecycle;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.deltas.Deltas;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.Sample;
import org.jspecify.annotations.Nullable;

/**
 * A container's {@link Coverage} of both resources. Most containers' samples measure both and
 * follow each other without a gap. For as long as they do, two numbers say it all and spare the
 * heap five objects.
 */
public final class SampledTime {
  // The one stretch of both resources, or 0 and 0; unused once they are kept apart.
  private long fromMs;
  private long toMs;
  private Coverage @Nullable [] apart;

  /** Adds the part of a sample that no earlier one covered, and tells whether there was any. */
  public boolean count(Sample sample, Deltas deltas) {
    boolean isNext =
        apart == null && sample.measuresBoth() && (toMs == 0 || toMs == sample.fromMs());
    if (isNext) {
      fromMs = toMs == 0 ? sample.fromMs() : fromMs;
      toMs = sample.toMs();
    }
    boolean counted = isNext;
    for (Resource resource : Resource.BOTH) {
      Load.Use use = sample.use(resource);
      if (use != null && isNext) {
        deltas.addUse(sample.fromMs(), sample.toMs(), use);
      } else if (use != null) {
        counted |= of(resource).count(sample.fromMs(), sample.toMs(), use, deltas);
      }
    }
    return counted;
  }

  public Coverage of(Resource resource) {
    if (apart == null) {
      apart = new Coverage[] {Coverage.of(fromMs, toMs), Coverage.of(fromMs, toMs)};
    }
    return apart[resource.index()];
  }

  public boolean hasMoreStretches(Resource resource, int limit) {
    return apart != null && apart[resource.index()].stretches() > limit;
  }

  /** The end of the latest stretch; 0 with none. */
  public long endMs() {
    return apart == null ? toMs : Math.max(apart[0].endMs(), apart[1].endMs());
  }

  public void write(ByteWriter out) {
    for (Resource resource : Resource.BOTH) {
      (apart == null ? Coverage.of(fromMs, toMs) : apart[resource.index()]).write(out);
    }
  }

  /** Replaces all that it holds. */
  public void read(ByteReader in) {
    Coverage cpu = Coverage.read(in);
    Coverage memory = Coverage.read(in);
    fromMs = cpu.startMs();
    toMs = cpu.endMs();
    boolean alike =
        cpu.stretches() <= 1
            && memory.stretches() <= 1
            && memory.startMs() == fromMs
            && memory.endMs() == toMs;
    apart = alike ? null : new Coverage[] {cpu, memory};
  }
}
