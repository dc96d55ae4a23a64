package io.tenantmeter.accounting.ledger;

import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ShelfReader;
import io.tenantmeter.accounting.report.BadQueryException;
import io.tenantmeter.accounting.sums.Block;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.time.Minutes;
import io.tenantmeter.accounting.time.Range;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Reads one cluster's rows. The windows of each size and scope form a step function: a stored block
 * holds for every window up to the next one's, so a quiet year costs no more than a quiet minute.
 */
final class RowReader {
  private final ShelfReader shelf;
  private final Head head;

  RowReader(ShelfReader shelf, Head head) {
    this.shelf = shelf;
    this.head = head;
  }

  /** Runs that cover a range of whole windows, in order. */
  List<Run> runs(RowSize size, Scope scope, Range range) {
    List<Run> runs = new ArrayList<>();
    forEachRun(size, scope, range, runs::add);
    return runs;
  }

  /** Where the run that holds a window ends, at the latest with the range that starts there. */
  long runEnd(RowSize size, Scope scope, Range range) {
    long writtenUntil = head.writtenUntil(size);
    long end = range.from() < writtenUntil ? Math.min(range.to(), writtenUntil) : range.to();
    ShelfReader.Entry next = shelf.first(key(size, scope, range.from() + 1), key(size, scope, end));
    return next == null ? end : Keys.lastMinute(next.key());
  }

  /**
   * Adds a range's rows into a block, from the coarsest windows that fit and are up to date. It
   * reads the newest first, as those are the ones that the next commit replaces.
   *
   * @param baseMinute the first minute of the block's own window
   */
  void sum(Range range, RowSize coarsest, Target target, long baseMinute) {
    if (range.isEmpty()) {
      return;
    }
    if (coarsest == RowSize.MINUTE) {
      requireMinuteRows(range);
      addRuns(range, coarsest, target, baseMinute);
      return;
    }
    Range whole = new Range(coarsest.ceiling(range.from()), coarsest.floor(range.to()));
    if (whole.isEmpty()) {
      sum(range, coarsest.finer(), target, baseMinute);
      return;
    }
    sum(new Range(whole.to(), range.to()), coarsest.finer(), target, baseMinute);
    long doneFrom = whole.to();
    List<Range> stale = head.stale(coarsest).within(whole);
    for (int i = stale.size() - 1; i >= 0; i--) {
      addRuns(new Range(stale.get(i).to(), doneFrom), coarsest, target, baseMinute);
      sum(stale.get(i), coarsest.finer(), target, baseMinute);
      doneFrom = stale.get(i).from();
    }
    addRuns(new Range(whole.from(), doneFrom), coarsest, target, baseMinute);
    sum(new Range(range.from(), whole.from()), coarsest.finer(), target, baseMinute);
  }

  /** The blocks that a sum adds into, and the tenants wanted in all but the cluster's. */
  record Target(Map<Scope, Block> blocks, Predicate<String> wanted) {
    static Target of(Collection<Scope> scopes, Predicate<String> wanted) {
      Map<Scope, Block> blocks = new EnumMap<>(Scope.class);
      scopes.forEach(scope -> blocks.put(scope, new Block()));
      return new Target(blocks, wanted);
    }

    Block block(Scope scope) {
      return requireNonNull(blocks.get(scope));
    }
  }

  private void addRuns(Range range, RowSize size, Target target, long baseMinute) {
    target.blocks.forEach(
        (scope, block) -> {
          Predicate<String> wanted = scope == Scope.CLUSTER ? any -> true : target.wanted;
          forEachRun(
              size,
              scope,
              range,
              run ->
                  block.add(
                      run.block(),
                      wanted,
                      run.windows().length() / size.minutes(),
                      run.windows().from() - baseMinute));
        });
  }

  private void forEachRun(RowSize size, Scope scope, Range range, Consumer<Run> out) {
    Range written = range.intersect(new Range(0, head.writtenUntil(size)));
    if (!written.isEmpty()) {
      Run[] open = {new Run(written, blockAt(size, scope, written.from()))};
      if (written.length() > size.minutes()) {
        shelf.scan(
            key(size, scope, written.from() + 1),
            key(size, scope, written.to()),
            (key, block) -> {
              long start = Keys.lastMinute(key);
              out.accept(new Run(new Range(open[0].windows().from(), start), open[0].block()));
              open[0] = new Run(new Range(start, written.to()), block);
              return true;
            });
      }
      out.accept(open[0]);
    }
    Range unwritten = new Range(Math.max(range.from(), written.to()), range.to());
    if (!unwritten.isEmpty()) {
      out.accept(new Run(unwritten, Block.NO_ROWS));
    }
  }

  private byte[] blockAt(RowSize size, Scope scope, long minute) {
    byte[] block = shelf.inForce(key(size, scope, 0), key(size, scope, minute));
    return block == null ? Block.NO_ROWS : block;
  }

  private void requireMinuteRows(Range range) {
    if (range.from() < head.minuteRowsFrom) {
      throw new BadQueryException(
          "Rows by the minute are kept from %s on. Before that, from and to must lie on quarter-hours, and step cannot be minute"
              .formatted(Minutes.start(head.minuteRowsFrom)));
    }
  }

  private byte[] key(RowSize size, Scope scope, long minute) {
    return head.keys.rows(size, scope, minute);
  }
}
