package io.tenantmeter.sources.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tenantmeter.schemas.InputFiles;
import io.tenantmeter.sources.common.JsonTrees;
import io.tenantmeter.sources.yarn.log.YarnLogConverter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A recorded run of a real cluster. */
public record Recording(String name) {
  public static final Recording FAIR = new Recording("fair-3.5");
  public static final Recording PERCENT = new Recording("capacity-percent-3.5");
  public static final Recording WEIGHT = new Recording("capacity-weight-3.5");
  public static final Recording OLD = new Recording("capacity-2.10");

  /** The answers of one poll, by "source path". */
  public record Poll(long timeMs, Map<String, String> answers) {}

  public String file(String file) {
    return Path.of(
            System.getProperty("tenantmeter.checkout"),
            "sources/src/test/resources/recordings",
            name,
            file)
        .toString();
  }

  public String text(String file) throws IOException {
    try (InputStream in = InputFiles.open(file(file))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public List<JsonNode> finishedApps() throws IOException {
    return JsonTrees.objects(new ObjectMapper().readTree(text("apps-final.json")).at("/apps/app"));
  }

  public List<Poll> polls() throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    Map<Long, Poll> bySecond = new TreeMap<>();
    for (String line : text("poll.jsonl.gz").lines().toList()) {
      JsonNode answer = mapper.readTree(line);
      long timeMs = answer.path("t").asLong();
      bySecond
          .computeIfAbsent(timeMs / 1000, second -> new Poll(timeMs, new HashMap<>()))
          .answers()
          .put(
              answer.path("src").asText() + " " + answer.path("path").asText(),
              answer.path("body").asText());
    }
    return bySecond.values().stream()
        .filter(
            poll ->
                Stream.of("scheduler", "metrics", "apps")
                    .allMatch(path -> poll.answers().containsKey("rm /ws/v1/cluster/" + path)))
        .toList();
  }

  public Sent convert(String... files) throws IOException {
    Sent sent = new Sent();
    YarnLogConverter.convert(
        Stream.of(files).map(this::file).toList(), "default", ZoneOffset.UTC, null, sent);
    return sent;
  }
}
