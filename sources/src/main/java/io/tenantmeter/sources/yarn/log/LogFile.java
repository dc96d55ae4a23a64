package io.tenantmeter.sources.yarn.log;

import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.Lines;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One open log, with counts of what it held. */
public final class LogFile implements Closeable {
  private static final Pattern YARN_WORDS =
      Pattern.compile("(?i)hadoop\\.yarn|resourcemanager|nodemanager");

  private final String name;
  private final Lines lines;
  private final LogClock clock;
  private long lineCount;
  private long usedCount;
  private boolean fromYarn;
  private boolean fromResourceManager;

  LogFile(String name, InputStream in, LogClock clock) {
    this.name = name;
    this.lines = new Lines(in);
    this.clock = clock;
  }

  /** The next line with a time, or null at the end. A growing file's unfinished line waits. */
  @Nullable LogLine next(boolean growing) throws IOException {
    while (true) {
      String text;
      try {
        text = growing ? lines.nextWhole() : lines.next();
      } catch (IOException e) {
        throw new IOException(
            "Cannot read " + describe() + " after line " + lineCount + ": " + e.getMessage(), e);
      }
      if (text == null) {
        return null;
      }
      lineCount++;
      fromYarn = fromYarn || YARN_WORDS.matcher(text).find();
      long timeMs = clock.read(text);
      if (timeMs != LogClock.NO_TIME) {
        return new LogLine(this, text, timeMs, LogLine.findMessage(text, clock.end()));
      }
    }
  }

  void countUsed(boolean byResourceManager) {
    usedCount++;
    fromYarn = true;
    fromResourceManager |= byResourceManager;
  }

  boolean isFromResourceManager() {
    return fromResourceManager;
  }

  /**
   * True too for the log of a daemon that had nothing to do, such as a standby, or has just rolled.
   */
  boolean isFromYarn() {
    return fromYarn || lineCount == 0;
  }

  /** What this file shares with the files rolled from the same log. */
  String series() {
    int suffix = name.lastIndexOf(".log");
    return suffix < 0 ? name : name.substring(0, suffix);
  }

  LogClock clock() {
    return clock;
  }

  long bytesRead() {
    return lines.bytesRead();
  }

  String describe() {
    return InputFiles.describe(name);
  }

  String summary() {
    return String.format(
        Locale.ROOT,
        "%s: %,d lines, %,d used, %,d skipped",
        describe(),
        lineCount,
        usedCount,
        lineCount - usedCount);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
