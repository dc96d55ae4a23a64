package io.tenantmeter.accounting.ledger;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.facts.Facts;
import io.tenantmeter.accounting.facts.MinuteFacts;
import io.tenantmeter.accounting.time.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Facts of one cluster on their way to its ledger.
 *
 * @param generation how often the sender knew the cluster to have been forgotten
 * @param span what they add to the observed span; its first and last minutes are among the pieces
 */
public record FactsBatch(String cluster, long generation, Span span, List<Piece> pieces) {
  private static final int BATCH_BYTES = 512 * 1024;

  /** Packs facts and snapshots into batches that each fit in a Kafka record, oldest first. */
  public static void split(
      String cluster,
      long generation,
      Facts facts,
      List<Piece> snapshots,
      Consumer<FactsBatch> out) {
    Map<Long, List<Piece>> snapshotsByMinute =
        snapshots.stream().collect(Collectors.groupingBy(Piece::minute));
    List<Piece> pieces = new ArrayList<>();
    long bytes = 0;
    for (MinuteFacts minute : facts.minutes()) {
      List<Piece> ofMinute = Piece.of(minute);
      ofMinute.addAll(snapshotsByMinute.getOrDefault(minute.minute(), List.of()));
      for (Piece piece : ofMinute) {
        if (bytes >= BATCH_BYTES) {
          out.accept(of(cluster, generation, facts.span(), pieces));
          pieces = new ArrayList<>();
          bytes = 0;
        }
        pieces.add(piece);
        bytes += piece.expectedBytes();
      }
    }
    if (!pieces.isEmpty()) {
      out.accept(of(cluster, generation, facts.span(), pieces));
    }
  }

  public int expectedBytes() {
    return pieces.stream().mapToInt(Piece::expectedBytes).sum();
  }

  public void write(ByteWriter out) {
    out.text(cluster).unsigned(generation).signed(span.startMs()).signed(span.endMs());
    out.unsigned(pieces.size());
    for (Piece piece : pieces) {
      out.unsigned(piece.minute()).oneByte(piece.kind().code);
      out.sized(piece.bytes()).sized(piece.tree());
    }
  }

  public static FactsBatch read(ByteReader in) {
    String cluster = in.text();
    long generation = in.unsigned();
    Span span = new Span(in.signed(), in.signed());
    List<Piece> pieces = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      pieces.add(new Piece(in.unsigned(), Piece.Kind.of(in.oneByte()), in.sized(), in.sized()));
    }
    return new FactsBatch(cluster, generation, span, pieces);
  }

  private static FactsBatch of(String cluster, long generation, Span whole, List<Piece> pieces) {
    long startMs = Math.max(whole.startMs(), pieces.get(0).minute() * MINUTE_MS);
    long lastMs = (pieces.get(pieces.size() - 1).minute() + 1) * MINUTE_MS - 1;
    Span span = new Span(startMs, Math.min(whole.endMs(), lastMs));
    return new FactsBatch(cluster, generation, span.isEmpty() ? Span.EMPTY : span, pieces);
  }
}
