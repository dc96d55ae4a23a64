package io.tenantmeter.accounting.facts;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.model.Claim;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Resource;
import io.tenantmeter.accounting.model.SubjectCodec;
import io.tenantmeter.accounting.model.SubjectPool;
import java.util.ArrayList;
import java.util.List;

/**
 * A minute's facts as a run of entries. Runs can be joined, and reading adds, so a minute is the
 * sum of whatever pieces were stored for it.
 */
public final class FactsCodec {
  private static final int HEARD = 0;
  private static final int TALLY = 1;

  // The tags of changes; a change that ends a load has the next one.
  private static final int RUN = 2;
  private static final int WAIT = 4;
  private static final int USE = 6;

  /** Keeps each piece well inside one Kafka record. */
  private static final int PIECE_BYTES = 256 * 1024;

  // About what an entry takes, with its share of the names.
  private static final long TALLY_BYTES = 128;
  private static final long CHANGE_BYTES = 48;

  private FactsCodec() {}

  /** Appends the whole of a minute. */
  public static void write(MinuteFacts facts, ByteWriter out, SubjectCodec subjects) {
    if (facts.heard()) {
      out.oneByte(HEARD);
    }
    facts.tallies().forEach(tally -> writeTally(tally, out, subjects));
    facts.changes().forEach(change -> writeChange(change, out, subjects));
  }

  /** Its tallies and whether it was heard, as self-contained pieces: always at least one. */
  public static List<byte[]> tallyPieces(MinuteFacts facts) {
    Pieces pieces = new Pieces(facts.tallies().size() * TALLY_BYTES);
    if (facts.heard()) {
      pieces.out.oneByte(HEARD);
    }
    for (Tally tally : facts.tallies()) {
      pieces.makeRoom();
      writeTally(tally, pieces.out, pieces.subjects);
    }
    return pieces.finish();
  }

  /** Its changes as self-contained pieces. */
  public static List<byte[]> changePieces(MinuteFacts facts) {
    if (facts.changes().isEmpty()) {
      return List.of();
    }
    Pieces pieces = new Pieces(facts.changes().size() * CHANGE_BYTES);
    for (Fact.Change change : facts.changes()) {
      pieces.makeRoom();
      writeChange(change, pieces.out, pieces.subjects);
    }
    return pieces.finish();
  }

  public static void readPiece(byte[] piece, SubjectPool pool, MinuteFacts into) {
    read(new ByteReader(piece), SubjectCodec.selfContained(pool), into);
  }

  public static void read(ByteReader in, SubjectCodec subjects, MinuteFacts into) {
    while (in.hasMore()) {
      int tag = in.oneByte();
      if (tag == HEARD) {
        into.markHeard();
      } else if (tag == TALLY) {
        into.tally(subjects.read(in)).read(in);
      } else {
        Load load = readLoad(tag & ~1, in, subjects);
        long timeMs = into.minute() * MINUTE_MS + in.unsigned();
        into.changes().add(new Fact.Change(timeMs, load, (tag & 1) == 0 ? 1 : -1));
      }
    }
  }

  private static void writeTally(Tally tally, ByteWriter out, SubjectCodec subjects) {
    subjects.write(out.oneByte(TALLY), tally.subject());
    tally.write(out);
  }

  private static void writeChange(Fact.Change change, ByteWriter out, SubjectCodec subjects) {
    int ends = change.sign() < 0 ? 1 : 0;
    if (change.load() instanceof Claim claim) {
      claim.write(out.oneByte(RUN + ends), subjects);
    } else if (change.load() instanceof Load.Use use) {
      subjects.write(out.oneByte(USE + ends), use.subject());
      out.oneByte(use.resource().index()).unsigned(use.sizeMilli()).unsigned(use.usedMilli());
    } else {
      subjects.write(out.oneByte(WAIT + ends), change.load().subject());
    }
    out.unsigned(change.timeMs() % MINUTE_MS);
  }

  private static Load readLoad(int tag, ByteReader in, SubjectCodec subjects) {
    return switch (tag) {
      case RUN -> Claim.read(in, subjects);
      case WAIT -> new Load.Wait(subjects.read(in));
      case USE ->
          new Load.Use(
              subjects.read(in), Resource.BOTH.get(in.oneByte()), in.unsigned(), in.unsigned());
      default -> throw new IllegalArgumentException("Unknown kind of fact: " + tag);
    };
  }

  private static final class Pieces {
    final List<byte[]> done = new ArrayList<>(1);
    final ByteWriter out;
    SubjectCodec subjects = SubjectCodec.selfContained();

    Pieces(long expectedBytes) {
      out = new ByteWriter((int) Math.min(expectedBytes, PIECE_BYTES) + 256);
    }

    void makeRoom() {
      if (out.size() >= PIECE_BYTES) {
        done.add(out.toBytes());
        out.clear();
        subjects = SubjectCodec.selfContained();
      }
    }

    List<byte[]> finish() {
      done.add(out.toBytes());
      return done;
    }
  }
}
