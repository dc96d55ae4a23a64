package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.deltas.MinuteDeltas;
import java.util.ArrayList;
import java.util.List;

/** As much of a minute's stored deltas as has been read. */
final class LoadedMinute {
  final MinuteDeltas deltas;

  /** In order of time. */
  final List<byte[]> snapshotBodies = new ArrayList<>();

  final List<byte[]> usageKeys = new ArrayList<>();
  long usageBytes;

  /** Chunks from this number on have not been read. */
  long nextChunk;

  LoadedMinute(long minute) {
    deltas = new MinuteDeltas(minute);
  }
}
