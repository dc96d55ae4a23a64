package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.bytes.Shelf;
import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.facts.FactsCodec;
import io.tenantmeter.accounting.facts.MinuteFacts;
import io.tenantmeter.accounting.model.SubjectPool;
import io.tenantmeter.accounting.shares.SnapshotCodec;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Range;
import io.tenantmeter.accounting.time.Ranges;
import io.tenantmeter.accounting.time.Span;
import java.util.List;
import java.util.function.Consumer;

/**
 * One cluster's stored facts. Pieces are appended unread, and added up when their minute is swept.
 */
final class FactStore {
  /** A live minute gains tallies with every poll; past this many they are merged. */
  private static final int MAX_TALLY_PIECES = 16;

  /** And only once they take some three times what they would merged, since that is written too. */
  private static final long MAX_BYTES_PER_TALLY = 300;

  private final Shelf shelf;
  private final Head head;
  private final Keys keys;

  private final SubjectPool subjects;

  FactStore(Shelf shelf, Head head, SubjectPool subjects) {
    this.subjects = subjects;
    this.shelf = shelf;
    this.head = head;
    keys = head.keys;
  }

  /**
   * Stores a batch and marks what must be swept. Returns the earliest such minute.
   *
   * @param onFinal is told of a piece that lost usage or a snapshot to final time
   */
  long append(FactsBatch batch, Consumer<Piece> onFinal) {
    Ranges changed = new Ranges();
    for (Piece piece : batch.pieces()) {
      for (Piece kept :
          piece.minute() < head.finalBefore ? moved(piece, onFinal) : List.of(piece)) {
        if (put(kept)) {
          changed.add(Range.of(kept.minute()));
        }
      }
    }
    Span before = head.span;
    head.span = before.union(batch.span());
    if (head.finalBefore > 0) {
      head.span = new Span(before.startMs(), head.span.endMs());
    }
    if (!before.isEmpty() && head.span.endMs() > before.endMs()) {
      // It was cut short, and the quiet time after it has no rows yet.
      changed.add(Range.of(Minutes.of(before.endMs())));
    }
    changed.within(head.span.minutes()).forEach(head.stale(RowSize.MINUTE)::add);
    return changed.firstOr(Long.MAX_VALUE);
  }

  /** The first minute with facts from a given one on, or the end of the span. */
  long nextMinute(long from) {
    long end = head.span.minutes().to();
    // In widening steps, since a scan copies every uncommitted write in its range.
    for (long at = from, width = 1; at < end; at += width, width *= 16) {
      ShelfReader.Entry first = shelf.first(keys.facts(at), keys.facts(at + width));
      if (first != null) {
        return keys.factMinute(first.key());
      }
    }
    return end;
  }

  /** Adds the pieces that have come since it was last loaded, and reads its snapshots anew. */
  void loadNew(LoadedMinute loaded) {
    long minute = loaded.facts.minute();
    loaded.snapshotBodies.clear();
    scan(minute, Piece.Kind.SNAPSHOT, 0, (key, body) -> loaded.snapshotBodies.add(body));
    scan(
        minute,
        Piece.Kind.CHANGES,
        loaded.nextPiece,
        (key, piece) -> {
          FactsCodec.readPiece(piece, subjects, loaded.facts);
          return true;
        });
    scan(
        minute,
        Piece.Kind.TALLIES,
        loaded.nextPiece,
        (key, piece) -> {
          FactsCodec.readPiece(piece, subjects, loaded.facts);
          loaded.tallyBytes += piece.length;
          return loaded.tallyKeys.add(key);
        });
    if (loaded.tallyKeys.size() > MAX_TALLY_PIECES
        && loaded.tallyBytes > MAX_BYTES_PER_TALLY * loaded.facts.tallies().size()) {
      mergeTallies(loaded);
    }
    loaded.nextPiece = head.pieceCount;
  }

  private void scan(long minute, Piece.Kind kind, long fromNumber, ShelfReader.Visitor visitor) {
    shelf.scan(
        keys.fact(minute, kind, fromNumber), keys.fact(minute, kind, Long.MAX_VALUE), visitor);
  }

  private void mergeTallies(LoadedMinute loaded) {
    loaded.tallyKeys.forEach(shelf::delete);
    loaded.tallyKeys.clear();
    loaded.tallyBytes = 0;
    for (byte[] merged : FactsCodec.tallyPieces(loaded.facts)) {
      byte[] key = keys.fact(loaded.facts.minute(), Piece.Kind.TALLIES, head.pieceCount++);
      shelf.put(key, merged);
      loaded.tallyKeys.add(key);
      loaded.tallyBytes += merged.length;
    }
  }

  /**
   * What a piece of final time still adds: its lives' changes, at the first minute that is open.
   */
  private List<Piece> moved(Piece piece, Consumer<Piece> onFinal) {
    if (piece.kind() == Piece.Kind.SNAPSHOT) {
      onFinal.accept(piece);
      return List.of();
    }
    MinuteFacts facts = new MinuteFacts(head.finalBefore);
    FactsCodec.readPiece(piece.bytes(), subjects, facts);
    if (facts.keepLivesOnly()) {
      onFinal.accept(piece);
    }
    return facts.changes().isEmpty() && facts.tallies().isEmpty() ? List.of() : Piece.of(facts);
  }

  private boolean put(Piece piece) {
    if (piece.kind() != Piece.Kind.SNAPSHOT) {
      shelf.put(keys.fact(piece.minute(), piece.kind(), head.pieceCount++), piece.bytes());
      return true;
    }
    byte[] key = keys.fact(piece.minute(), piece.kind(), SnapshotCodec.timeMs(piece.bytes()));
    if (!SnapshotCodec.replaces(piece.bytes(), shelf.get(key))) {
      return false;
    }
    shelf.put(key, piece.bytes());
    String id = SnapshotCodec.treeId(piece.bytes());
    byte[] use = shelf.get(keys.treeUse(id));
    if (use == null) {
      shelf.put(keys.tree(id), piece.tree());
    }
    // Noted by the day, so that it is seldom written.
    long until = RowSize.DAY.ceiling(piece.minute() + 1);
    if (use == null || new ByteReader(use).unsigned() < until) {
      shelf.put(keys.treeUse(id), new ByteWriter().unsigned(until).text(id).toBytes());
    }
    return true;
  }
}
