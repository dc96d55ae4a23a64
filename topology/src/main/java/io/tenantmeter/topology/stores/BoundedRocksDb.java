package io.tenantmeter.topology.stores;

import java.util.Map;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.IndexType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/** Gives all the stores of a process one budget outside the heap, whatever they hold. */
public final class BoundedRocksDb implements RocksDBConfigSetter {
  private static final long TOTAL_BYTES = 384L << 20;
  private static final long WRITE_BUFFERS_BYTES = 192L << 20;

  static {
    RocksDB.loadLibrary();
  }

  private static final Cache CACHE = new LRUCache(TOTAL_BYTES, -1, false, 0.1);
  private static final WriteBufferManager WRITE_BUFFERS =
      new WriteBufferManager(WRITE_BUFFERS_BYTES, CACHE);

  @Override
  public void setConfig(String storeName, Options options, Map<String, Object> configs) {
    BlockBasedTableConfig table = (BlockBasedTableConfig) options.tableFormatConfig();
    table.setBlockCache(CACHE);
    table.setBlockSize(16 * 1024);
    table.setCacheIndexAndFilterBlocks(true);
    table.setCacheIndexAndFilterBlocksWithHighPriority(true);
    table.setIndexType(IndexType.kTwoLevelIndexSearch);
    table.setPartitionFilters(true);
    options.setTableFormatConfig(table);
    options.setWriteBufferManager(WRITE_BUFFERS);
    options.setWriteBufferSize(32L << 20);
    options.setCompressionType(CompressionType.LZ4_COMPRESSION);
    // Keys are appended, so old files need not be rewritten, as the default style would do.
    options.setCompactionStyle(CompactionStyle.LEVEL);
    // Each flush spans every kind of key, so merging it rewrites the whole level below: keep that
    // small, or the cost of an event grows with the history.
    options.setMaxBytesForLevelBase(32L << 20);

    // Most lookups are for a new container, and miss, so filters matter at every level.
    options.setOptimizeFiltersForHits(false);
    options.setMemtableWholeKeyFiltering(true);
    options.setMemtablePrefixBloomSizeRatio(0.02);
  }

  @Override
  public void close(String storeName, Options options) {
    // The cache and the write buffers are shared, and last as long as the process.
  }
}
