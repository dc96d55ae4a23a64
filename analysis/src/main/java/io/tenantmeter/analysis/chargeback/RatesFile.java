package io.tenantmeter.analysis.chargeback;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.analysis.chargeback.Rates.BillBy;
import io.tenantmeter.analysis.chargeback.Rates.Idle;
import io.tenantmeter.analysis.chargeback.Rates.PriceChange;
import io.tenantmeter.analysis.chargeback.YamlValue.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads rates from YAML. Every mistake is a {@link CommandFailure} that names file and line. */
public final class RatesFile {
  private static final int MAX_PRICE_CHANGES = 1_000;
  private static final int MAX_PATTERNS = 20_000;
  private static final String VCORE_HOUR = "vcoreHour";
  private static final String MEMORY_GB_HOUR = "memoryGbHour";

  /** Taking one of these for another resource would leave the intended price unset, unnoticed. */
  private static final Pattern MISSPELT_PRICE =
      Pattern.compile(".*(hours?|hr)|(v?core|v?cpu|mem)[^/]*|other(resource.*)?|billby|idle");

  private RatesFile() {}

  public static Rates read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (NoSuchFileException e) {
      throw new CommandFailure("No such rates file: " + file, e);
    } catch (IOException e) {
      throw new CommandFailure("Cannot open the rates file " + file + "; check its permissions", e);
    }
  }

  static Rates read(String name, InputStream in) {
    Fields top =
        new YamlValue(name, "the rates file", parse(name, in))
            .fields("currency", "rates", "priceChanges", "costCentres", "billBy", "idle");
    Prices prices = prices(top.required("rates"), null);
    return new Rates(
        currency(top.required("currency").text()),
        prices,
        priceChanges(top.list("priceChanges"), prices),
        costCentres(top.list("costCentres")),
        top.optional("billBy").map(RatesFile::billBy).orElse(BillBy.ALLOCATION),
        top.optional("idle").map(RatesFile::idle).orElse(Idle.SEPARATE));
  }

  /** The made-up prices of examples/rates.yaml. */
  public static Rates example() {
    try (InputStream in = RatesFile.class.getResourceAsStream("/examples/rates.yaml")) {
      return read("examples/rates.yaml", requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Node parse(String name, InputStream in) {
    Node root;
    try {
      root = new Yaml().compose(new UnicodeReader(in));
    } catch (MarkedYAMLException e) {
      int line = e.getProblemMark().getLine() + 1;
      throw new CommandFailure(name + ":" + line + ": not valid YAML: " + e.getProblem(), e);
    } catch (YAMLException e) {
      if (e.getCause() instanceof CharacterCodingException) {
        throw new CommandFailure(name + ": not UTF-8 text; save it as UTF-8", e);
      }
      throw new CommandFailure(
          name + ": cannot be read as YAML: " + CommandFailure.rootMessage(e), e);
    }
    if (root == null) {
      throw new CommandFailure(name + ": the rates file is empty; it needs currency and rates");
    }
    return root;
  }

  /** Three letters are an ISO 4217 code; anything else, such as "credits", stays as typed. */
  public static String currency(String text) {
    return text.length() == 3 ? text.toUpperCase(Locale.ROOT) : text;
  }

  private static Prices prices(YamlValue rates, @Nullable Prices before) {
    BigDecimal vcore = before == null ? null : before.vcoreHour();
    BigDecimal memory = before == null ? null : before.memoryGbHour();
    Map<String, BigDecimal> others =
        new TreeMap<>(before == null ? Map.of() : before.otherResourceHour());
    for (YamlValue entry : rates.entries().values()) {
      String name = YamlValue.plain(entry.key());
      if (name.equalsIgnoreCase(VCORE_HOUR)) {
        vcore = price(entry);
      } else if (name.equalsIgnoreCase(MEMORY_GB_HOUR)) {
        memory = price(entry);
      } else if (MISSPELT_PRICE.matcher(name).matches()) {
        throw entry.problem(
            "unknown price '"
                + entry.key()
                + "'; expected vcoreHour, memoryGbHour, or a resource as the scheduler names it,"
                + " such as 'yarn.io/gpu: 1.20'");
      } else {
        others.put(entry.key(), price(entry));
      }
    }
    if (vcore == null || memory == null) {
      throw rates.problem("rates needs " + (vcore == null ? VCORE_HOUR : MEMORY_GB_HOUR));
    }
    return new Prices(vcore, memory, others);
  }

  private static BigDecimal price(YamlValue value) {
    return PriceText.parse(value.text())
        .orElseThrow(() -> value.problem(PriceText.complaint(value.key(), value.text())));
  }

  private static List<PriceChange> priceChanges(List<YamlValue> items, Prices first) {
    if (items.size() > MAX_PRICE_CHANGES) {
      throw items.get(MAX_PRICE_CHANGES).problem("more than 1,000 price changes");
    }
    Map<Instant, Fields> byTime = new TreeMap<>();
    for (YamlValue item : items) {
      Fields change = item.fields("from", "rates");
      YamlValue from = change.required("from");
      if (byTime.put(changeAt(from, first).start(ZoneOffset.UTC), change) != null) {
        throw from.problem("two price changes start on " + from.text());
      }
    }
    List<PriceChange> changes = new ArrayList<>();
    Prices prices = first;
    for (Fields change : byTime.values()) {
      prices = prices(change.required("rates"), prices);
      changes.add(changeAt(change.required("from"), prices));
    }
    return List.copyOf(changes);
  }

  private static PriceChange changeAt(YamlValue from, Prices prices) {
    String text = from.text().toUpperCase(Locale.ROOT);
    try {
      if (!text.contains("T")) {
        return new PriceChange(LocalDate.parse(text).atStartOfDay(), null, prices);
      }
      OffsetDateTime time = OffsetDateTime.parse(text);
      if (!time.equals(time.truncatedTo(ChronoUnit.MINUTES))) {
        throw from.problem("prices change on a whole minute, not at " + from.text());
      }
      return new PriceChange(time.toLocalDateTime(), time.getOffset(), prices);
    } catch (DateTimeParseException e) {
      throw from.problem(
          "from must be a date such as 2026-04-01 or a time such as 2026-04-01T00:00+02:00, not '"
              + from.text()
              + "'");
    }
  }

  private static List<CostCentre> costCentres(List<YamlValue> items) {
    List<CostCentre> centres = new ArrayList<>();
    int patterns = 0;
    for (YamlValue item : items) {
      Fields fields = item.fields("name", "queues", "users");
      CostCentre centre =
          new CostCentre(
              fields.required("name").text(),
              patterns(fields, "queues"),
              patterns(fields, "users"));
      if (centre.queues().isEmpty() && centre.users().isEmpty()) {
        throw item.problem("the cost centre '" + centre.name() + "' needs queues or users");
      }
      patterns += centre.queues().size() + centre.users().size();
      if (patterns > MAX_PATTERNS) {
        throw item.problem("more than 20,000 patterns in cost centres");
      }
      centres.add(centre);
    }
    return List.copyOf(centres);
  }

  private static List<String> patterns(Fields centre, String name) {
    List<YamlValue> items = centre.list(name);
    if (items.size() == 1 && items.get(0).equals(centre.required(name))) {
      String text = items.get(0).text();
      if (text.contains(",")) {
        throw items.get(0).problem("write several " + name + " in brackets: [" + text + "]");
      }
    }
    return items.stream().map(YamlValue::text).toList();
  }

  private static BillBy billBy(YamlValue value) {
    return switch (YamlValue.plain(value.text())) {
      case "allocation" -> BillBy.ALLOCATION;
      case "usage", "use" -> BillBy.USAGE;
      case "greater" -> BillBy.GREATER;
      default ->
          throw value.problem(
              "billBy must be allocation, usage or greater, not '" + value.text() + "'");
    };
  }

  private static Idle idle(YamlValue value) {
    return switch (YamlValue.plain(value.text())) {
      case "separate" -> Idle.SEPARATE;
      case "shared" -> Idle.SHARED;
      default -> throw value.problem("idle must be separate or shared, not '" + value.text() + "'");
    };
  }
}
