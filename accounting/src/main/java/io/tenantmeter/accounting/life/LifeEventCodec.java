package io.tenantmeter.accounting.life;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.model.Claim;
import io.tenantmeter.accounting.model.SubjectCodec;

/** The binary form of a life event. */
public final class LifeEventCodec {
  private static final int REQUESTED = 0;
  private static final int ALLOCATED = 1;
  private static final int COMPLETED = 2;
  private static final int RELEASED = 3;
  private static final int REJECTED = 4;

  private LifeEventCodec() {}

  public static void write(ByteWriter out, LifeEvent event, SubjectCodec subjects) {
    out.unsigned(event.timeMs());
    if (event instanceof LifeEvent.Hold hold) {
      hold.claim().write(out.oneByte(hold.allocated() ? ALLOCATED : REQUESTED), subjects);
    } else if (event instanceof LifeEvent.End end) {
      if (end.rejected() != null) {
        subjects.write(out.oneByte(REJECTED).text(end.reason()), end.rejected());
      } else if (end.isRelease(LifeEvent.End.COMPLETED)) {
        out.oneByte(COMPLETED);
      } else {
        out.oneByte(RELEASED).text(end.reason());
      }
    }
  }

  public static LifeEvent read(ByteReader in, SubjectCodec subjects) {
    long timeMs = in.unsigned();
    int kind = in.oneByte();
    return switch (kind) {
      case REQUESTED, ALLOCATED ->
          new LifeEvent.Hold(timeMs, kind == ALLOCATED, Claim.read(in, subjects));
      case COMPLETED -> new LifeEvent.End(timeMs, LifeEvent.End.COMPLETED, null);
      case RELEASED -> new LifeEvent.End(timeMs, in.text(), null);
      case REJECTED -> new LifeEvent.End(timeMs, in.text(), subjects.read(in));
      default -> throw new IllegalArgumentException("Unknown kind of life event: " + kind);
    };
  }
}
