package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.facts.FactsCodec;
import io.tenantmeter.accounting.facts.MinuteFacts;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.accounting.shares.SnapshotCodec;
import io.tenantmeter.accounting.time.Minutes;
import java.util.ArrayList;
import java.util.List;

/**
 * Part of one minute's facts, packed as it is stored.
 *
 * @param tree a snapshot's tree; empty for the other kinds
 */
@SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
public record Piece(long minute, Kind kind, byte[] bytes, byte[] tree) {
  private static final byte[] NO_TREE = {};

  /** What the bytes hold. */
  public enum Kind {
    CHANGES('c'),
    SNAPSHOT('s'),
    TALLIES('t');

    final char code;

    Kind(char code) {
      this.code = code;
    }

    static Kind of(int code) {
      return switch (code) {
        case 'c' -> CHANGES;
        case 's' -> SNAPSHOT;
        case 't' -> TALLIES;
        default -> throw new IllegalArgumentException("Unknown kind of piece: " + code);
      };
    }
  }

  public static Piece of(Snapshot snapshot) {
    byte[] tree = SnapshotCodec.tree(snapshot);
    return new Piece(
        Minutes.of(snapshot.timeMs()), Kind.SNAPSHOT, SnapshotCodec.body(snapshot, tree), tree);
  }

  /** In a batch. */
  int expectedBytes() {
    return 16 + bytes.length + tree.length;
  }

  static List<Piece> of(MinuteFacts facts) {
    List<Piece> pieces = new ArrayList<>(2);
    for (byte[] bytes : FactsCodec.tallyPieces(facts)) {
      pieces.add(new Piece(facts.minute(), Kind.TALLIES, bytes, NO_TREE));
    }
    for (byte[] bytes : FactsCodec.changePieces(facts)) {
      pieces.add(new Piece(facts.minute(), Kind.CHANGES, bytes, NO_TREE));
    }
    return pieces;
  }
}
