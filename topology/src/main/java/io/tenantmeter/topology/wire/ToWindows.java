package io.tenantmeter.topology.wire;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.ledger.FactsBatch;
import org.jspecify.annotations.Nullable;

/** A record of the facts topic. */
public sealed interface ToWindows {

  /**
   * Facts from one poll.
   *
   * @param source the input partition that they came from
   * @param behind whether that partition is working through a backlog
   */
  record NewFacts(String source, boolean behind, FactsBatch batch) implements ToWindows {}

  /** An order to remove a cluster. */
  record Forget(String cluster) implements ToWindows {}

  default byte[] toBytes() {
    return Envelope.seal(
        this instanceof NewFacts facts ? facts.batch.expectedBytes() : 0, this::writeTo);
  }

  private void writeTo(ByteWriter out) {
    if (this instanceof NewFacts facts) {
      facts.batch.write(out.oneByte('f').text(facts.source).flag(facts.behind));
    } else if (this instanceof Forget forget) {
      out.oneByte('x').text(forget.cluster);
    }
  }

  /** Throws InvalidEventException for a record that the pipeline did not write. */
  static ToWindows read(byte @Nullable [] bytes) {
    ByteReader in = Envelope.open(bytes);
    int kind = in.oneByte();
    return switch (kind) {
      case 'f' -> new NewFacts(in.text(), in.flag(), FactsBatch.read(in));
      case 'x' -> new Forget(in.text());
      default -> throw new IllegalArgumentException("Unknown kind of record: " + kind);
    };
  }
}
