package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.facts.MinuteFacts;
import java.util.ArrayList;
import java.util.List;

/** As much of a minute's stored facts as has been read. */
final class LoadedMinute {
  final MinuteFacts facts;

  /** In order of time. */
  final List<byte[]> snapshotBodies = new ArrayList<>();

  final List<byte[]> tallyKeys = new ArrayList<>();
  long tallyBytes;

  /** Pieces from this number on have not been read. */
  long nextPiece;

  LoadedMinute(long minute) {
    facts = new MinuteFacts(minute);
  }
}
