package io.tenantmeter.analysis.chargeback;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** A price as people type it. */
public final class PriceText {
  /** Bounded, because decimal arithmetic on 1e999999999 would not end. */
  private static final Pattern PRICE =
      Pattern.compile("(\\d{1,12}(\\.\\d{0,20})?|\\.\\d{1,20})([eE][-+]?\\d{1,2})?");

  private PriceText() {}

  public static Optional<BigDecimal> parse(String text) {
    return PRICE.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : Optional.empty();
  }

  public static String complaint(String name, String text) {
    return name
        + " must be a number of 0 or more with a decimal point and no currency sign, such as"
        + " 0.04, not '"
        + text
        + "'";
  }
}
