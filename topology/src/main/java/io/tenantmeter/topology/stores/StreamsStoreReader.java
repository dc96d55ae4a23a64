package io.tenantmeter.topology.stores;

import io.tenantmeter.accounting.bytes.ReadOnlyByteStore;
import io.tenantmeter.accounting.report.UnavailableException;
import java.util.Arrays;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.ReadOnlyKeyValueStore;
import org.jspecify.annotations.Nullable;

/** A state store as the arithmetic reads it. */
public class StreamsStoreReader implements ReadOnlyByteStore {
  private final ReadOnlyKeyValueStore<Bytes, byte[]> store;

  public StreamsStoreReader(ReadOnlyKeyValueStore<Bytes, byte[]> store) {
    this.store = store;
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    requireNotInterrupted();
    return store.get(Bytes.wrap(key));
  }

  @Override
  public void scan(byte[] from, byte[] to, Visitor visitor) {
    if (Arrays.compareUnsigned(from, to) >= 0) {
      return;
    }
    try (var entries = store.range(Bytes.wrap(from), Bytes.wrap(to))) {
      boolean more = true;
      while (more && entries.hasNext()) {
        KeyValue<Bytes, byte[]> entry = entries.next();
        requireNotInterrupted();
        more = !Arrays.equals(entry.key.get(), to) && visitor.visit(entry.key.get(), entry.value);
      }
    }
  }

  @Override
  public @Nullable Entry last(byte[] from, byte[] to) {
    if (Arrays.compareUnsigned(from, to) >= 0) {
      return null;
    }
    try (var entries = store.reverseRange(Bytes.wrap(from), Bytes.wrap(to))) {
      while (entries.hasNext()) {
        KeyValue<Bytes, byte[]> entry = entries.next();
        if (!Arrays.equals(entry.key.get(), to)) {
          return new Entry(entry.key.get(), entry.value);
        }
      }
      return null;
    }
  }

  /** A query's thread is interrupted when its request runs out of time. */
  private static void requireNotInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new UnavailableException("The query took too long");
    }
  }
}
