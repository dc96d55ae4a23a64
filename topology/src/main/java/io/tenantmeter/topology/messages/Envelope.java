package io.tenantmeter.topology.messages;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.schemas.InvalidEventException;
import io.tenantmeter.schemas.Refusal;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Frames a record of an internal topic: a checksum, the format version, the content. The checksum
 * tells a stray record, which becomes a dead letter, from one of a newer build, which must not.
 */
final class Envelope {
  private static final int FORMAT = 1;

  private Envelope() {}

  static byte[] seal(int expectedBytes, Consumer<ByteWriter> content) {
    ByteWriter out =
        new ByteWriter(expectedBytes + 4096).raw(new byte[Integer.BYTES]).oneByte(FORMAT);
    content.accept(out);
    byte[] bytes = out.toBytes();
    ByteBuffer.wrap(bytes).putInt(checksum(bytes));
    return bytes;
  }

  static ByteReader open(byte @Nullable [] bytes) {
    if (bytes == null
        || bytes.length <= Integer.BYTES
        || ByteBuffer.wrap(bytes).getInt() != checksum(bytes)) {
      throw new InvalidEventException(
          Refusal.UNREADABLE, "the topic is internal, and the pipeline did not write this record");
    }
    ByteReader in = new ByteReader(bytes);
    in.skip(Integer.BYTES);
    return in.afterVersion(FORMAT);
  }

  private static int checksum(byte[] bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, Integer.BYTES, bytes.length - Integer.BYTES);
    return (int) crc.getValue();
  }
}
