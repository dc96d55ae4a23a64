package io.tenantmeter.accounting.sweep;

import static io.tenantmeter.accounting.time.Minutes.MINUTE_MS;
import static java.util.Objects.requireNonNull;

import io.tenantmeter.accounting.bytes.ByteReader;
import io.tenantmeter.accounting.bytes.ByteWriter;
import io.tenantmeter.accounting.facts.Fact;
import io.tenantmeter.accounting.facts.MinuteFacts;
import io.tenantmeter.accounting.facts.Tally;
import io.tenantmeter.accounting.model.Load;
import io.tenantmeter.accounting.model.Subject;
import io.tenantmeter.accounting.report.QueueTree;
import io.tenantmeter.accounting.shares.Snapshot;
import io.tenantmeter.accounting.sums.Block;
import io.tenantmeter.accounting.sums.Scope;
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
  /** The accounts that one subject adds to, beside the cluster's. */
  private record Route(QueueNode queue, @Nullable Account user, @Nullable Account application) {
    /** Cutting drops the idle accounts. Without an application's, nothing bounds the routes. */
    boolean isStale() {
      return application == null || application.isIdle() || (user != null && user.isIdle());
    }
  }

  private final Map<Subject, Route> routes = new HashMap<>();
  private final Set<Scope> scopes;
  private final SweepClock clock;
  private final Queues queues;
  private final ClusterAccount cluster;
  private final @Nullable Users users;
  private final @Nullable Roster<Subject> subjects;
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
    subjects = scopes.contains(Scope.APPLICATION) ? new Roster<>(clock, Subject::name) : null;
  }

  /** Takes up, at its start, the levels and the snapshot at which another sweep stopped. */
  public void restore(ByteReader levels, @Nullable Snapshot inForce) {
    while (levels.hasMore()) {
      restore(Subject.ofName(levels.text()), Level.read(levels));
    }
    takeUp(inForce);
  }

  /**
   * What each subject holds now, of which every other level is a sum. Needs the scope APPLICATION.
   */
  public void writeLevels(ByteWriter out) {
    for (Roster.Entry<Subject> entry : requireNonNull(subjects).inOrder()) {
      if (!entry.account().level.isZero()) {
        entry.account().level.write(out.text(entry.name()));
      }
    }
  }

  /**
   * A sweep that stands where {@link #sweepUntil} has brought this one, and goes on by itself.
   * Needs every scope.
   */
  public Sweep fork() {
    Sweep fork = new Sweep(scopes, span, minute, clock.copy());
    Roster<Subject> held = requireNonNull(subjects);
    held.inOrder().forEach(entry -> fork.restore(entry.key(), entry.account().level));
    fork.takeUp(snapshot);
    fork.queues.carryOver(queues);
    fork.cluster.carryOver(cluster);
    requireNonNull(fork.users).carryOver(requireNonNull(users));
    requireNonNull(fork.subjects).carryOver(held);
    return fork;
  }

  /** The next minute to sweep. */
  public long minute() {
    return minute;
  }

  /** Passes over minutes that have no facts, up to the given one. */
  public void passTo(long nextMinute) {
    if (nextMinute > minute) {
      closeWindow(false, nextMinute);
    }
  }

  /** Sweeps up to and through one minute, whose snapshots come in order of time. */
  public void sweep(MinuteFacts facts, Iterator<Snapshot> snapshots) {
    passTo(facts.minute());
    applyBefore(Long.MAX_VALUE, facts, snapshots);
    facts.tallies().forEach(this::add);
    closeWindow(facts.heard(), minute + 1);
  }

  /**
   * Goes on through the first part of its first minute, and takes the changes that it has passed
   * out of the facts. The snapshots are those of that part.
   *
   * @param observed the span by now, which has the same start as before
   */
  public void sweepUntil(
      long untilMs, Span observed, MinuteFacts facts, Iterator<Snapshot> snapshots) {
    span = observed;
    int passed = applyBefore(untilMs, facts, snapshots);
    facts.changes().subList(0, passed).clear();
    advanceTo(untilMs);
  }

  /**
   * The sums since the last cut, with a block for every scope: empty where it was not asked for.
   */
  public Map<Scope, Block> cut() {
    Map<Scope, Block> blocks = new EnumMap<>(Scope.class);
    Function<Scope, Block> block = scope -> blocks.computeIfAbsent(scope, unused -> new Block());
    queues.cutInto(block.apply(Scope.POOL), block.apply(Scope.POOL_ROLLUP));
    cluster.cutInto(block.apply(Scope.CLUSTER));
    Block userBlock = block.apply(Scope.USER);
    Block applicationBlock = block.apply(Scope.APPLICATION);
    if (users != null) {
      users.cutInto(userBlock);
    }
    if (subjects != null) {
      subjects.cutInto(applicationBlock);
    }
    routes.values().removeIf(Route::isStale);
    cutMinute = minute;
    return blocks;
  }

  /** The queues as they stand now. */
  public QueueTree queueTree(String clusterName, boolean caughtUp) {
    queues.updateFairShares();
    return QueueTrees.of(clusterName, span.endMs(), snapshot, queues.all(), caughtUp);
  }

  private void restore(Subject subject, Level level) {
    queues.restore(subject.queue(), level);
    cluster.containers.level.add(level);
    if (users != null) {
      users.restore(subject.user(), level);
    }
    if (subjects != null) {
      subjects.account(subject).level.add(level);
    }
  }

  private void takeUp(@Nullable Snapshot inForce) {
    if (inForce != null) {
      apply(inForce);
    }
    queues.reconcile();
  }

  /** Sorts the changes, applies those before a time among all the snapshots, and counts them. */
  private int applyBefore(long untilMs, MinuteFacts facts, Iterator<Snapshot> snapshots) {
    List<Fact.Change> changes = facts.changesInOrder();
    int done = 0;
    while (snapshots.hasNext()) {
      Snapshot next = snapshots.next();
      done = applyBefore(next.timeMs(), changes, done);
      advanceTo(next.timeMs());
      apply(next);
    }
    return applyBefore(untilMs, changes, done);
  }

  private int applyBefore(long untilMs, List<Fact.Change> changes, int from) {
    int done = from;
    while (done < changes.size() && changes.get(done).timeMs() < untilMs) {
      apply(changes.get(done++));
    }
    return done;
  }

  private void apply(Fact.Change change) {
    advanceTo(change.timeMs());
    Load load = change.load();
    Route route = route(load.subject());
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

  private void add(Tally tally) {
    Route route = route(tally.subject());
    queues.add(route.queue, tally);
    cluster.containers.add(tally);
    if (route.user != null) {
      route.user.add(tally);
    }
    if (route.application != null) {
      route.application.add(tally);
    }
  }

  private Route route(Subject subject) {
    Route route = routes.get(subject);
    if (route == null) {
      route =
          new Route(
              queues.node(subject.queue()),
              users == null ? null : users.account(subject.user()),
              subjects == null ? null : subjects.account(subject));
      routes.put(subject, route);
    }
    return route;
  }

  private void closeWindow(boolean heard, long nextMinute) {
    reconcile();
    advanceTo(nextMinute * MINUTE_MS);
    cluster.closeWindow(heard, minute - cutMinute);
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
