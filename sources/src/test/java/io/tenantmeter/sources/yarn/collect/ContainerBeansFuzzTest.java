package io.tenantmeter.sources.yarn.collect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tenantmeter.sources.common.Events;
import io.tenantmeter.sources.common.JsonTrees;
import io.tenantmeter.sources.common.Notes;
import io.tenantmeter.sources.fuzz.Samples;
import io.tenantmeter.testkit.Fuzz;
import java.io.IOException;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ContainerBeansFuzzTest {
  private static final long NOW_MS = Instant.parse("2027-01-01T00:00:00Z").toEpochMilli();

  @Test
  void anyJsonGivesOneSampleOrNone() {
    ContainerBeans beans = new ContainerBeans(new Events("a"), new Notes());

    Fuzz.run(
        Samples.of("beans.json"),
        3_000,
        Set.of(),
        input -> {
          JsonNode answer;
          try {
            answer = JsonTrees.parse(input);
          } catch (IOException e) {
            // The HTTP client puts this in its own words.
            return;
          }
          assertThat(beans.read(answer, NOW_MS)).hasSizeLessThan(2);
        });
  }
}
