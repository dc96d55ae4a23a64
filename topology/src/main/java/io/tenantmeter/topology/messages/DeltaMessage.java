package io.tenantmeter.topology.messages;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.deltas.DeltaBatch;
import org.jspecify.annotations.Nullable;

/** A record of the deltas topic. */
public sealed interface DeltaMessage {

  /**
   * Deltas from one poll.
   *
   * @param source the input partition that they came from
   * @param behind whether that partition is working through a backlog
   */
  record NewDeltas(String source, boolean behind, DeltaBatch batch) implements DeltaMessage {}

  /** An order to remove a cluster. */
  record Forget(String cluster) implements DeltaMessage {}

  default byte[] toBytes() {
    return Envelope.seal(
        this instanceof NewDeltas deltas ? deltas.batch.expectedBytes() : 0, this::writeTo);
  }

  private void writeTo(ByteWriter out) {
    if (this instanceof NewDeltas deltas) {
      deltas.batch.write(out.oneByte('f').text(deltas.source).flag(deltas.behind));
    } else if (this instanceof Forget forget) {
      out.oneByte('x').text(forget.cluster);
    }
  }

  /** Throws InvalidEventException for a record that the pipeline did not write. */
  static DeltaMessage read(byte @Nullable [] bytes) {
    ByteReader in = Envelope.open(bytes);
    int kind = in.oneByte();
    return switch (kind) {
      case 'f' -> new NewDeltas(in.text(), in.flag(), DeltaBatch.read(in));
      case 'x' -> new Forget(in.text());
      default -> throw new IllegalArgumentException("Unknown kind of record: " + kind);
    };
  }
}
