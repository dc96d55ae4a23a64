package io.tenantmeter.accounting.sweep;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;
import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.deltas.Delta;
import io.tenantmeter.accounting.deltas.MinuteDeltas;
import io.tenantmeter.accounting.deltas.MinuteUsage;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Owner;
import io.tenantmeter.accounting.report.QueueTree;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.accounting.sums.WindowRows;
import io.tenantmeter.accounting.time.Span;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One pass forward over a cluster's minutes. Each {@link #cut} gives the sums since the last: a
 * server cuts every minute, and a report from files only at the edges of the selected time.
 */
public final class Sweep {
  /** The accounts that one owner adds to, beside the cluster's. */
  private record Route(QueueNode queue, @Nullable Account user, @Nullable Account application) {
    /** Cutting drops the idle accounts. Without an application's, nothing bounds the routes. */
    boolean isStale() {
      return application == null || application.isIdle() || (user != null && user.isIdle());
    }
  }

  private final Map<Owner, Route> routes = new HashMap<>();
  private final Set<Scope> scopes;
  private final SweepClock clock;
  private final Queues queues;
  private final ClusterAccount cluster;
  private final @Nullable Users users;
  private final @Nullable SortedAccounts<Owner> owners;
  private Span span;
  private @Nullable Snapshot snapshot;
  private long minute;
  private long cutMinute;

  /** Starts at a minute with nothing held. Only time inside the observed span counts. */
  public Sweep(Set<Scope> scopes, Span span, long startMinute) {
    this(
        scopes,
        span,
        startMinute,
        new SweepClock(Math.max(span.startMs(), startMinute * MINUTE_MS)));
  }

  private Sweep(Set<Scope> scopes, Span span, long startMinute, SweepClock clock) {
    this.scopes = scopes;
    this.span = span;
    minute = startMinute;
    cutMinute = startMinute;
    this.clock = clock;
    queues = new Queues(clock, scopes);
    cluster = new ClusterAccount(clock);
    users = scopes.contains(Scope.USER) ? new Users(clock) : null;
    owners = scopes.contains(Scope.APPLICATION) ? new SortedAccounts<>(clock, Owner::name) : null;
  }

  /** Takes up, at its start, the gauges and the snapshot at which another sweep stopped. */
  public void restore(ByteReader stored, @Nullable Snapshot inForce) {
    while (stored.hasMore()) {
      restore(Owner.ofName(stored.text()), Gauges.read(stored));
    }
    takeUp(inForce);
  }

  /**
   * What each owner holds now, of which every other gauges is a sum. Needs the scope APPLICATION.
   */
  public void writeGauges(ByteWriter out) {
    for (SortedAccounts.Entry<Owner> entry : requireNonNull(owners).inOrder()) {
      if (!entry.account().gauges.isZero()) {
        entry.account().gauges.write(out.text(entry.name()));
      }
    }
  }

  /**
   * A sweep that stands where {@link #sweepUntil} has brought this one, and goes on by itself.
   * Needs every scope.
   */
  public Sweep fork() {
    Sweep fork = new Sweep(scopes, span, minute, clock.copy());
    SortedAccounts<Owner> held = requireNonNull(owners);
    held.inOrder().forEach(entry -> fork.restore(entry.key(), entry.account().gauges));
    fork.takeUp(snapshot);
    fork.queues.carryOver(queues);
    fork.cluster.carryOver(cluster);
    requireNonNull(fork.users).carryOver(requireNonNull(users));
    requireNonNull(fork.owners).carryOver(held);
    return fork;
  }

  /** The next minute to sweep. */
  public long minute() {
    return minute;
  }

  /** Passes over minutes that have no deltas, up to the given one. */
  public void passTo(long nextMinute) {
    if (nextMinute > minute) {
      closeWindow(false, nextMinute);
    }
  }

  /** Sweeps up to and through one minute, whose snapshots come in order of time. */
  public void sweep(MinuteDeltas deltas, Iterator<Snapshot> snapshots) {
    passTo(deltas.minute());
    applyBefore(Long.MAX_VALUE, deltas, snapshots);
    deltas.usages().forEach(this::add);
    closeWindow(deltas.hasEvent(), minute + 1);
  }

  /**
   * Goes on through the first part of its first minute, and takes the changes that it has passed
   * out of the deltas. The snapshots are those of that part.
   *
   * @param observed the span by now, which has the same start as before
   */
  public void sweepUntil(
      long untilMs, Span observed, MinuteDeltas deltas, Iterator<Snapshot> snapshots) {
    span = observed;
    int passed = applyBefore(untilMs, deltas, snapshots);
    deltas.changes().subList(0, passed).clear();
    advanceTo(untilMs);
  }

  /**
   * The sums since the last cut, with a block for every scope: empty where it was not asked for.
   */
  public Map<Scope, WindowRows> cut() {
    Map<Scope, WindowRows> rowsByScope = new EnumMap<>(Scope.class);
    Function<Scope, WindowRows> windowRows =
        scope -> rowsByScope.computeIfAbsent(scope, unused -> new WindowRows());
    queues.cutInto(windowRows.apply(Scope.POOL), windowRows.apply(Scope.POOL_ROLLUP));
    cluster.cutInto(windowRows.apply(Scope.CLUSTER));
    WindowRows userRows = windowRows.apply(Scope.USER);
    WindowRows applicationRows = windowRows.apply(Scope.APPLICATION);
    if (users != null) {
      users.cutInto(userRows);
    }
    if (owners != null) {
      owners.cutInto(applicationRows);
    }
    routes.values().removeIf(Route::isStale);
    cutMinute = minute;
    return rowsByScope;
  }

  /** The queues as they stand now. */
  public QueueTree queueTree(String clusterName, boolean caughtUp) {
    queues.updateFairShares();
    return QueueTrees.of(clusterName, span.endMs(), snapshot, queues.all(), caughtUp);
  }

  private void restore(Owner owner, Gauges gauges) {
    queues.restore(owner.queue(), gauges);
    cluster.containers.gauges.add(gauges);
    if (users != null) {
      users.restore(owner.user(), gauges);
    }
    if (owners != null) {
      owners.account(owner).gauges.add(gauges);
    }
  }

  private void takeUp(@Nullable Snapshot inForce) {
    if (inForce != null) {
      apply(inForce);
    }
    queues.reconcile();
  }

  /** Sorts the changes, applies those before a time among all the snapshots, and counts them. */
  private int applyBefore(long untilMs, MinuteDeltas deltas, Iterator<Snapshot> snapshots) {
    List<Delta.Change> changes = deltas.changesInOrder();
    int done = 0;
    while (snapshots.hasNext()) {
      Snapshot next = snapshots.next();
      done = applyBefore(next.timeMs(), changes, done);
      advanceTo(next.timeMs());
      apply(next);
    }
    return applyBefore(untilMs, changes, done);
  }

  private int applyBefore(long untilMs, List<Delta.Change> changes, int from) {
    int done = from;
    while (done < changes.size() && changes.get(done).timeMs() < untilMs) {
      apply(changes.get(done++));
    }
    return done;
  }

  private void apply(Delta.Change change) {
    advanceTo(change.timeMs());
    Load load = change.load();
    Route route = route(load.owner());
    queues.add(route.queue, load, change.sign());
    if (route.user != null) {
      requireNonNull(users).add(route.user, load, change.sign());
    }
    if (route.application != null) {
      route.application.add(load, change.sign());
    }
    cluster.containers.add(load, change.sign());
  }

  private void apply(Snapshot next) {
    snapshot = next;
    queues.apply(next);
    cluster.setCapacity(next.capacity());
    if (users != null) {
      users.apply(next);
    }
  }

  private void add(MinuteUsage usage) {
    Route route = route(usage.owner());
    queues.add(route.queue, usage);
    cluster.containers.add(usage);
    if (route.user != null) {
      route.user.add(usage);
    }
    if (route.application != null) {
      route.application.add(usage);
    }
  }

  private Route route(Owner owner) {
    Route route = routes.get(owner);
    if (route == null) {
      route =
          new Route(
              queues.node(owner.queue()),
              users == null ? null : users.account(owner.user()),
              owners == null ? null : owners.account(owner));
      routes.put(owner, route);
    }
    return route;
  }

  private void closeWindow(boolean hasEvent, long nextMinute) {
    reconcile();
    advanceTo(nextMinute * MINUTE_MS);
    cluster.closeWindow(hasEvent, minute - cutMinute);
    minute = nextMinute;
  }

  private void advanceTo(long timeMs) {
    long untilMs = Math.min(timeMs, span.endMs());
    if (untilMs > clock.nowMs) {
      reconcile();
      clock.advanceTo(untilMs);
    }
  }

  private void reconcile() {
    queues.reconcile();
    cluster.containers.setPendingCount(queues.pendingCount());
  }
}
