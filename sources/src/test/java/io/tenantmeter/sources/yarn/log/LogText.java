package io.tenantmeter.sources.yarn.log;

import io.tenantmeter.sources.common.Conversion;
import io.tenantmeter.sources.yarn.Sent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a log in the words of Hadoop's source. {@code C1} and {@code APP} stand for ids. */
final class LogText {
  static final Instant ORIGIN = Instant.parse("2026-03-02T10:00:00Z");
  static final String GB = "<memory:1024, vCores:1>";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS", Locale.ROOT);

  private final StringBuilder text = new StringBuilder();
  private final ZonedDateTime origin;

  LogText() {
    this(ORIGIN.atZone(ZoneOffset.UTC));
  }

  LogText(ZonedDateTime origin) {
    this.origin = origin;
  }

  LogText at(int second, String... messages) {
    for (String message : messages) {
      text.append(TIME.format(origin.plusSeconds(second)))
          .append(" INFO org.apache.hadoop.yarn.server.resourcemanager.Some: ")
          .append(
              message
                  .replaceAll("\\bC(\\d)\\b", "container_e03_1700000000000_0007_01_00000$1")
                  .replaceAll("\\bAPP\\b", "application_1700000000000_0007"))
          .append('\n');
    }
    return this;
  }

  static String allocated(String container, String size, String queue) {
    return audit("Allocated", container) + "\tRESOURCE=" + size + "\tQUEUENAME=" + queue;
  }

  static String released(String container, String size, String queue) {
    return audit("Released", container) + "\tRESOURCE=" + size + "\tQUEUENAME=" + queue;
  }

  /** As Hadoop 2.6 writes it. */
  static String audit(String verb, String container) {
    return "USER=ann\tOPERATION=AM "
        + verb
        + " Container\tTARGET=SchedulerApp\tRESULT=SUCCESS\tAPPID=APP\tCONTAINERID="
        + container;
  }

  static String summary(String queue) {
    return "appId=APP,name=a\\,user\\=x,user=ann,queue=" + queue + ",state=FINISHED";
  }

  /** The events and notes of some files. */
  record Converted(Sent sent, Conversion result) {
    static Converted of(ZoneId zone, Path... files) throws IOException {
      Sent sent = new Sent();
      return new Converted(
          sent,
          YarnLogConverter.convert(
              Stream.of(files).map(Path::toString).toList(), "default", zone, null, sent));
    }

    List<String> lives() {
      return sent.lives(ORIGIN.toEpochMilli());
    }

    String notes() {
      return result.notes().toString();
    }
  }

  Converted convert(Path folder) throws IOException {
    return Converted.of(origin.getZone(), write(folder.resolve("rm.log")));
  }

  Path write(Path file) throws IOException {
    return Files.writeString(file, text);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
