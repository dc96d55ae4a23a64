package io.tenantmeter.topology.containers;

import io.tenantmeter.accounting.deltas.UseMeter;
import io.tenantmeter.accounting.model.Allocation;
import java.util.Arrays;

/** An allocation that has passed the rules, with the bytes that it was decoded from. */
final class KnownClaim extends UseMeter {
  private final byte[] bytes;

  KnownClaim(Allocation allocation, byte[] bytes) {
    super(allocation);
    this.bytes = bytes;
  }

  boolean isAt(byte[] value, int from, int to) {
    return Arrays.equals(bytes, 0, bytes.length, value, from, to);
  }

  @Override
  public int touch() {
    return super.touch() + ReadAhead.touch(bytes);
  }
}
