package io.tenantmeter.accounting.lifecycle;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.model.Resource;
import org.jspecify.annotations.Nullable;

/**
 * A container's {@link Coverage} of both resources. Most containers' samples measure both and
 * follow each other without a gap, and for as long as they do, two numbers say it all.
 */
public class Coverages {
  // The one stretch of both resources, or 0 and 0; unused once they are kept apart.
  private long fromMs;
  private long toMs;
  private Coverage @Nullable [] apart;

  /**
   * Covers a sample that carries on where the last one ended, and tells whether it was one. Then
   * all of it is for the caller to count.
   */
  public final boolean coverIfNext(Sample sample) {
    if (apart != null || !sample.measuresBoth() || (toMs != 0 && toMs != sample.fromMs())) {
      return false;
    }
    fromMs = toMs == 0 ? sample.fromMs() : fromMs;
    toMs = sample.toMs();

    return true;
  }

  public final Coverage coverage(Resource resource) {
    if (apart == null) {
      apart = new Coverage[] {Coverage.of(fromMs, toMs), Coverage.of(fromMs, toMs)};
    }
    return apart[resource.index()];
  }

  /** The end of the latest stretch; 0 with none. */
  public final long coveredUntilMs() {
    return apart == null ? toMs : Math.max(apart[0].endMs(), apart[1].endMs());
  }

  protected final void writeStretches(ByteWriter out) {
    for (int index = 0; index < Resource.BOTH.size(); index++) {
      if (apart == null) {
        Coverage.write(out, fromMs, toMs);
      } else {
        apart[index].write(out);
      }
    }
  }

  protected final void readStretches(ByteReader in) {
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
