package io.tenantmeter.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of the checkout under test. */
public final class Checkout {
  private Checkout() {}

  public static Path file(String path) {
    return Path.of(System.getProperty("tenantmeter.checkout")).resolve(path);
  }

  /** Holds the output of every child process, for a look after a failure. */
  public static Path scratch() throws IOException {
    return Files.createDirectories(file("integration-tests/target/processes"));
  }
}
