package io.tenantmeter.topology.stores;

import io.tenantmeter.accounting.bytes.SortedByteStore;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.state.KeyValueStore;

/** A state store as the arithmetic writes it. */
public final class StreamsStore extends StreamsStoreReader implements SortedByteStore {
  private final KeyValueStore<Bytes, byte[]> store;

  public StreamsStore(KeyValueStore<Bytes, byte[]> store) {
    super(store);
    this.store = store;
  }

  @Override
  public void put(byte[] key, byte[] value) {
    store.put(Bytes.wrap(key), value);
  }

  @Override
  public void delete(byte[] key) {
    // The store's own delete reads the old value first.
    store.put(Bytes.wrap(key), null);
  }
}
