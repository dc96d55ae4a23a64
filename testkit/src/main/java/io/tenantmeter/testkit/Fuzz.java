package io.tenantmeter.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Feeds a parser damaged copies of good input. It may take one, or refuse it in clear words. */
public final class Fuzz {
  private static final int SHOWN_CHARACTERS = 300;
  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"\\n]{0,80}\"|-?[0-9]+(?:\\.[0-9]+)?|[A-Za-z_]+|[\\[\\]{}]");
  private static final Pattern LEAKED_INTERNALS =
      Pattern.compile(
          "^(null)?\\s*$|: null$|[a-z]Exception\\b|java\\.(lang|util)\\.|out of bounds|For input string|\\n\\s+at ");

  private static final List<String> ODD_TOKENS =
      List.of(
          "",
          " ",
          "0",
          "-1",
          "-0.0",
          "0.5",
          "1e-320",
          "1e9",
          "1e15",
          "1e308",
          "1e999",
          "1e999999999",
          "13",
          "60",
          "2147483648",
          "9223372036854775807",
          "-9223372036854775808",
          "9".repeat(40),
          "NaN",
          "Infinity",
          "null",
          "true",
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "\"\"",
          "\"1\"",
          "\"NaN\"",
          "\"root\"",
          "\".\"",
          "\"%s\"",
          "\"\\ud800\"",
          "\"\\u0000\"",
          "\"" + "q".repeat(600) + "\"",
          "[".repeat(2_000),
          "\n",
          "\r",
          ",",
          ":",
          "*",
          "\\");

  /** The longest varint, the least long, a large count, and edges of a byte. */
  private static final List<String> ODD_BYTES =
      Stream.of(
              "feffffffffffffffff01",
              "ffffffffffffffffff01",
              "feffffff0f",
              "00",
              "01",
              "7f",
              "80",
              "ff")
          .map(hex -> new String(HexFormat.of().parseHex(hex), ISO_8859_1))
          .toList();

  /** Reads one input, and checks whatever must hold of what it accepts. */
  @FunctionalInterface
  public interface Parser {
    void parse(byte[] input) throws Exception;
  }

  private Fuzz() {}

  /**
   * Fails on any other throwable than the refusals, and unless some damaged input is accepted.
   *
   * @param rounds multiplied by the system property {@code tenantmeter.seedFactor}
   */
  public static void run(
      List<byte[]> samples, int rounds, Set<Class<? extends Exception>> refusals, Parser parser) {
    for (byte[] sample : samples) {
      assertThat(accepts(sample, "an undamaged sample", Set.of(), parser)).isTrue();
    }
    int accepted = 0;
    for (int seed : Dice.seeds(rounds).toArray()) {
      Dice dice = new Dice(seed);
      // One character a byte, so that text and binary input can be damaged alike.
      String sample = new String(dice.oneOf(samples), ISO_8859_1);
      String input = sample;
      for (int i = dice.oneOf(1, 1, 2, 4); i > 0; i--) {
        input = damage(dice, input);
      }
      String what = "seed " + seed + ", first damaged at: " + nearFirstChange(sample, input);
      accepted += accepts(input.getBytes(ISO_8859_1), what, refusals, parser) ? 1 : 0;
    }
    assertThat(accepted).as("damaged inputs that were accepted").isPositive();
  }

  private static boolean accepts(
      byte[] input, String what, Set<Class<? extends Exception>> refusals, Parser parser) {
    try {
      parser.parse(input);
      return true;
    } catch (Exception | AssertionError | StackOverflowError e) {
      if (refusals.stream().noneMatch(refusal -> refusal.isInstance(e))
          || LEAKED_INTERNALS.matcher(String.valueOf(e.getMessage())).find()) {
        throw new AssertionError(e + "\nis no clear refusal of " + what, e);
      }
      return false;
    }
  }

  private static String damage(Dice dice, String input) {
    int at = dice.between(0, input.length());
    int end = Math.min(input.length(), at + dice.oneOf(1, 1, 8, 200));
    return switch (dice.between(1, 12)) {
      case 1 -> input.substring(0, at);
      case 2 -> replace(input, at, end, "");
      case 3 -> replace(input, at, end, input.substring(at, end).repeat(2));
      case 4 ->
          replace(input, at, Math.min(at + 1, end), String.valueOf((char) dice.between(0, 255)));
      case 5 -> replace(input, at, Math.min(at + 1, end), dice.oneOf(ODD_BYTES));
      case 6 -> String.join("\n", dice.shuffledWithRepeats(input.lines().toList()));
      default -> replaceToken(dice, input);
    };
  }

  private static String replaceToken(Dice dice, String input) {
    List<MatchResult> tokens = TOKEN.matcher(input).results().toList();
    if (tokens.isEmpty()) {
      return dice.oneOf(ODD_TOKENS);
    }
    MatchResult token = dice.oneOf(tokens);
    String other = dice.chance(0.8) ? dice.oneOf(ODD_TOKENS) : dice.oneOf(tokens).group();
    return replace(input, token.start(), token.end(), other);
  }

  private static String replace(String input, int from, int to, String with) {
    return input.substring(0, from) + with + input.substring(to);
  }

  private static String nearFirstChange(String sample, String input) {
    int from =
        Math.max(
            0, Arrays.mismatch(sample.toCharArray(), input.toCharArray()) - SHOWN_CHARACTERS / 3);
    return input
        .substring(from, Math.min(input.length(), from + SHOWN_CHARACTERS))
        .replaceAll("[^ -~]", "?");
  }
}
