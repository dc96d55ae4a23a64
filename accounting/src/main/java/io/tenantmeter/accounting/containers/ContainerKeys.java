package io.tenantmeter.accounting.containers;

import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.model.Resource;

/** The keys of the first stage's store. A cluster's data lies under its name and generation. */
final class ContainerKeys {
  /** Of every value in this store. */
  static final int FORMAT = 1;

  static final byte[] COUNTS = {'M'};
  static final byte[] FINALITY = {'H'};
  static final byte[] JOURNAL = {'J'};

  private final byte[] prefix;

  ContainerKeys(String cluster, long generation) {
    prefix = new ByteWriter().oneByte('D').text(cluster).unsigned(generation).toBytes();
  }

  static byte[] finality(String cluster) {
    return new ByteWriter().raw(FINALITY).text(cluster).toBytes();
  }

  static byte[] page(long number) {
    return new ByteWriter().raw(JOURNAL).sortable(number).toBytes();
  }

  byte[] all() {
    return prefix;
  }

  byte[] allGroups() {
    return under('F').toBytes();
  }

  /** Of the ids that share the given start. */
  byte[] group(String sharedStart) {
    return under('F').text(sharedStart).toBytes();
  }

  byte[] container(String id) {
    return under('C').text(id).toBytes();
  }

  byte[] allOpen() {
    return under('O').toBytes();
  }

  byte[] open(String id) {
    return under('O').text(id).toBytes();
  }

  byte[] allArchived(String id) {
    return under('A').text(id).toBytes();
  }

  /** One stretch of coverage, by its end. */
  byte[] archived(String id, Resource resource, long endMs) {
    return under('A').text(id).oneByte(resource.index()).sortable(endMs).toBytes();
  }

  /** Containers that can go once time is final past the given one. */
  byte[] expiring(long timeMs, int serial) {
    return under('X').sortable(timeMs).unsigned(serial).toBytes();
  }

  private ByteWriter under(char kind) {
    return new ByteWriter(96).raw(prefix).oneByte(kind);
  }
}
