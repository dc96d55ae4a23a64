package io.tenantmeter.sources.fuzz;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** Good input to damage: excerpts of recorded YARN runs, and two made-up traces. */
public final class Samples {
  private Samples() {}

  public static List<byte[]> of(String... names) {
    return Stream.of(names).map(Samples::read).toList();
  }

  private static byte[] read(String name) {
    try (InputStream in = Samples.class.getResourceAsStream(name)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
