package io.tenantmeter.schemas;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Opens a file as named on a command line. */
public final class InputFiles {
  /** The name that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  private static final int GZIP_BUFFER_BYTES = 1 << 16;

  private InputFiles() {}

  /** Unpacks a name that ends in {@code .gz}. A failure's message names the file and the cause. */
  public static InputStream open(String name) throws IOException {
    if (name.equals(STANDARD_INPUT)) {
      return System.in;
    }
    InputStream file = new FileInputStream(name);
    if (!name.toLowerCase(Locale.ROOT).endsWith(".gz")) {
      return file;
    }
    try {
      return new GZIPInputStream(file, GZIP_BUFFER_BYTES);
    } catch (IOException e) {
      file.close();
      throw new IOException(name + " is not a gzip file", e);
    }
  }

  /** What to call the file in a message. */
  public static String describe(String name) {
    return name.equals(STANDARD_INPUT) ? "standard input" : name;
  }
}
