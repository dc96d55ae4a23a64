package io.tenantmeter.sources.yarn.log;

import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.Notes;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the files that start in the second pass of the hour that repeats when clocks go back. A
 * busy log rolls several times in that hour, so a file's own lines are not always enough.
 */
final class RepeatedHour {
  /** A file's times as read from the first pass, and whether its own lines settle the matter. */
  private record Extent(String name, long firstMs, long lastMs, long repeatMs, Evidence evidence) {}

  private enum Evidence {
    FIRST_PASS,
    SECOND_PASS,
    NONE
  }

  private RepeatedHour() {}

  /** Reads every file through, so call it only if one of them starts in a repeated hour. */
  static Set<String> startingInSecondPass(List<String> names, ZoneId zone, Notes notes)
      throws IOException {
    Set<String> second = new HashSet<>();
    List<Extent> undecided = new ArrayList<>();
    List<Long> knownEndsMs = new ArrayList<>();
    for (String name : names) {
      Extent extent = scan(name, zone);
      if (extent.evidence() == Evidence.NONE) {
        undecided.add(extent);
        continue;
      }
      knownEndsMs.add(extent.lastMs());
      if (extent.evidence() == Evidence.SECOND_PASS) {
        second.add(name);
      }
    }
    while (!undecided.isEmpty()) {
      Placement next = closestFollower(undecided, knownEndsMs);
      if (next.gapMs() > next.extent().repeatMs() / 2) {
        notes.add(
            "A file lies wholly in the hour that repeats, with none just before it, so it may be"
                + " an hour off",
            next.extent().name());
      }
      undecided.remove(next.extent());
      knownEndsMs.add(next.extent().lastMs() + next.shiftMs());
      if (next.shiftMs() > 0) {
        second.add(next.extent().name());
      }
    }
    return second;
  }

  private record Placement(Extent extent, long shiftMs, long gapMs) {}

  /** A rolled file starts just after another ends: the smallest such gap tells its pass. */
  private static Placement closestFollower(List<Extent> undecided, List<Long> knownEndsMs) {
    Extent earliest = Collections.min(undecided, Comparator.comparingLong(Extent::firstMs));
    Placement best = new Placement(earliest, 0, Long.MAX_VALUE);
    for (Extent extent : undecided) {
      for (long shiftMs : new long[] {0, extent.repeatMs()}) {
        for (long endMs : knownEndsMs) {
          long gapMs = extent.firstMs() + shiftMs - endMs;
          if (gapMs > -1000 && Math.abs(gapMs) < best.gapMs()) {
            best = new Placement(extent, shiftMs, Math.abs(gapMs));
          }
        }
      }
    }
    return best;
  }

  private static Extent scan(String name, ZoneId zone) throws IOException {
    LogClock clock = new LogClock(zone, false);
    try (LogFile file = new LogFile(name, InputFiles.open(name), clock)) {
      LogLine line = file.next(false);
      long firstMs = line == null ? 0 : line.timeMs();
      long lastMs = firstMs;
      long repeatMs = clock.repeatMs();
      Evidence evidence = repeatMs == 0 ? Evidence.FIRST_PASS : Evidence.NONE;
      for (; line != null; line = file.next(false)) {
        lastMs = line.timeMs();
        if (evidence == Evidence.NONE && clock.inSecondPass()) {
          evidence = Evidence.FIRST_PASS;
        } else if (evidence == Evidence.NONE && !clock.inRepeatedHour()) {
          evidence = Evidence.SECOND_PASS;
        }
      }
      return new Extent(name, firstMs, lastMs, repeatMs, evidence);
    }
  }
}
