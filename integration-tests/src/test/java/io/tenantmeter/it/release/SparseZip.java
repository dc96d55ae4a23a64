package io.tenantmeter.it.release;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A directory as a zip file. A killed broker's index files are 10 MB of zeros each. */
final class SparseZip {
  private static final int BLOCK_BYTES = 64 << 10;
  private static final byte[] ZEROS = new byte[BLOCK_BYTES];

  private SparseZip() {}

  static void pack(Path directory, Path zip) throws IOException {
    try (Stream<Path> paths = Files.walk(directory);
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.setLevel(Deflater.BEST_COMPRESSION);
      for (Path path : paths.skip(1).sorted().toList()) {
        boolean isFile = Files.isRegularFile(path);
        out.putNextEntry(new ZipEntry(directory.relativize(path) + (isFile ? "" : "/")));
        if (isFile) {
          Files.copy(path, out);
        }
      }
    }
  }

  static void unpack(Path zip, Path directory) throws IOException {
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(zip))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        Path path = directory.resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(path);
        } else {
          copyLeavingHoles(in, path);
        }
      }
    }
  }

  private static void copyLeavingHoles(InputStream in, Path file) throws IOException {
    byte[] block = new byte[BLOCK_BYTES];
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      long sizeBytes = 0;
      int readBytes;
      while ((readBytes = in.readNBytes(block, 0, BLOCK_BYTES)) > 0) {
        if (!Arrays.equals(block, ZEROS)) {
          out.seek(sizeBytes);
          out.write(block, 0, readBytes);
        }
        sizeBytes += readBytes;
      }
      out.setLength(sizeBytes);
    }
  }
}
