package io.tenantmeter.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.schemas.avro.ContainerEvent;
import io.tenantmeter.schemas.avro.EventType;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Keeps what each container holds, and at each of its events charges the time since the last. */
public final class FlinkMeter
    extends KeyedProcessFunction<String, FlinkMeter.Input, FlinkMeter.Charge> {
  private static final long serialVersionUID = 1;

  /** The fields that the job needs, so that no others are sent between its tasks. */
  public record Input(
      String containerId,
      EventType type,
      long timeMs,
      String queue,
      long millicores,
      long memoryMb,
      long usedMillicoreMs,
      long usedMbMs) {
    static Input of(ContainerEvent event) {
      WindowSums own = WindowSums.of(event);
      return new Input(
          requireNonNull(event.getContainerId()),
          event.getType(),
          event.getTime(),
          Objects.requireNonNullElse(event.getQueue(), ""),
          WindowSums.millicores(event.getVcores()),
          Objects.requireNonNullElse(event.getMemoryMb(), 0L),
          own.usedMillicoreMs(),
          own.usedMbMs());
    }
  }

  /** A running container, charged up to the given time. */
  public record Held(String queue, long millicores, long memoryMb, long untilMs) {}

  /** An addition to one queue's minute. */
  public record Charge(String queue, long minute, WindowSums sums) {
    Tuple2<String, Long> key() {
      return Tuple2.of(queue, minute);
    }

    Charge plus(Charge other) {
      return new Charge(queue, minute, sums.plus(other.sums));
    }
  }

  private transient @Nullable ValueState<Held> containers;

  @Override
  public void open(OpenContext context) {
    containers = getRuntimeContext().getState(new ValueStateDescriptor<>("held", Held.class));
  }

  @Override
  public void processElement(Input event, Context context, Collector<Charge> out)
      throws IOException {
    if (event.type == EventType.REQUESTED) {
      return;
    }
    ValueState<Held> state = requireNonNull(containers);
    Held known = state.value();
    Held held =
        known == null
            ? new Held(event.queue, event.millicores, event.memoryMb, event.timeMs)
            : known;
    long heldMs = Math.max(0, event.timeMs - held.untilMs);
    WindowSums sums =
        new WindowSums(
            held.millicores * heldMs,
            held.memoryMb * heldMs,
            event.usedMillicoreMs,
            event.usedMbMs,
            known == null ? 1 : 0);
    if (!sums.equals(WindowSums.ZERO)) {
      out.collect(new Charge(held.queue, event.timeMs / Tuning.WINDOW.toMillis(), sums));
    }
    if (event.type == EventType.RELEASED) {
      state.clear();
    } else {
      state.update(new Held(event.queue, event.millicores, event.memoryMb, event.timeMs));
    }
  }
}
