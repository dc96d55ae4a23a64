package io.tenantmeter.accounting.deltas;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.lifecycle.Sample;
import io.tenantmeter.accounting.model.Allocation;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.time.Minutes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the samples of containers that share an allocation, on their way into a batch's {@link
 * Deltas}. A minute's usage is then looked for once, and not for each sample.
 */
public class UseMeter {
  private static final int MINUTE = 0;
  private static final int LENGTH_MS = 1;
  private static final int USED_CPU = 2;
  private static final int USED_MEMORY = 3;
  private static final int SLOTS = 4;

  private final Allocation allocation;

  /** For an even and an odd minute, since a sample lies across two. All are whole numbers. */
  private final double[] sums = new double[2 * SLOTS];

  /** Whose sums these are; null while it holds none. */
  private @Nullable Deltas batch;

  public UseMeter(Allocation allocation) {
    this.allocation = allocation;
  }

  public final Allocation allocation() {
    return allocation;
  }

  /** Reads what a sample will need, to bring it into the CPU's cache. */
  public int touch() {
    return (int) (sums[0] + sums[sums.length - 1]) + (int) allocation.memoryMb();
  }

  /** Takes a sample of both resources, whose size and owner are the allocation's. */
  final void add(Sample sample, Deltas deltas) {
    if (batch != deltas) {
      drain();
      batch = deltas;
      deltas.awaitSums(this);
    }
    for (long doneMs = sample.fromMs(); doneMs < sample.toMs(); ) {
      long minute = Minutes.of(doneMs);
      long untilMs = Math.min(sample.toMs(), (minute + 1) * MINUTE_MS);
      int at = (int) (minute & 1) * SLOTS;
      if (sums[at + MINUTE] != (double) minute) {
        drain(at, deltas);
        sums[at + MINUTE] = (double) minute;
      }
      double lengthMs = (double) (untilMs - doneMs);
      sums[at + LENGTH_MS] += lengthMs;
      sums[at + USED_CPU] += (double) sample.usedMilliVcores() * lengthMs;
      sums[at + USED_MEMORY] += (double) sample.usedMilliMb() * lengthMs;
      doneMs = untilMs;
    }
  }

  final void drain() {
    if (batch != null) {
      drain(0, batch);
      drain(SLOTS, batch);
      batch = null;
    }
  }

  private void drain(int at, Deltas deltas) {
    double lengthMs = sums[at + LENGTH_MS];
    if (lengthMs > 0) {
      long minute = (long) sums[at + MINUTE];
      MinuteUsage usage = deltas.at(minute * MINUTE_MS).usage(allocation.owner());
      usage.addUse(Resource.CPU, allocation.milliVcores(), lengthMs, sums[at + USED_CPU]);
      usage.addUse(
          Resource.MEMORY, allocation.milli(Resource.MEMORY), lengthMs, sums[at + USED_MEMORY]);
      Arrays.fill(sums, at + LENGTH_MS, at + SLOTS, 0);
    }
  }
}
