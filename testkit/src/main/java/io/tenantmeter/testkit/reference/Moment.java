package io.tenantmeter.testkit.reference;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The whole cluster over a stretch in which nothing changes, worked out from every container. */
final class Moment {
  final long fromMs;
  final long toMs;
  final Optional<ReferenceListing> listing;
  private final List<ReferenceSubject> running = new ArrayList<>();
  private final Map<String, Long> pendingByQueue = new HashMap<>();
  private final Map<String, Long> pendingByUser = new HashMap<>();
  private final List<ReferenceLifecycle.Use> cpuUses = new ArrayList<>();
  private final List<ReferenceLifecycle.Use> memoryUses = new ArrayList<>();
  private final Map<String, ReferenceShares> shares = new HashMap<>();

  Moment(
      long fromMs, long toMs, List<ReferenceLifecycle> lives, Optional<ReferenceListing> listing) {
    this.fromMs = fromMs;
    this.toMs = toMs;
    this.listing = listing;
    for (ReferenceLifecycle life : lives) {
      life.runningAt(fromMs).ifPresent(running::add);
      life.pendingAt(fromMs).ifPresent(this::countPending);
      life.useAt(fromMs, ReferenceSubject.VCORES).ifPresent(cpuUses::add);
      life.useAt(fromMs, ReferenceSubject.MEMORY_MB).ifPresent(memoryUses::add);
    }
    listing.ifPresent(this::takeStatedCounts);
  }

  List<ReferenceSubject> running(Tenant tenant) {
    return running.stream().filter(tenant::owns).toList();
  }

  long pending(Tenant tenant) {
    return (tenant.isUser() ? pendingByUser : pendingByQueue)
        .entrySet().stream()
            .filter(count -> tenant.covers(count.getKey()))
            .mapToLong(Map.Entry::getValue)
            .sum();
  }

  List<ReferenceLifecycle.Use> uses(Tenant tenant, String resource) {
    return (resource.equals(ReferenceSubject.VCORES) ? cpuUses : memoryUses)
        .stream().filter(use -> tenant.owns(use.subject())).toList();
  }

  boolean lists(Tenant tenant) {
    return !tenant.isUser() && listing.filter(l -> l.names().contains(tenant.name())).isPresent();
  }

  /** Whether the tenant has a row on account of this moment. */
  boolean shows(Tenant tenant) {
    return !running(tenant).isEmpty()
        || pending(tenant) > 0
        || !uses(tenant, ReferenceSubject.VCORES).isEmpty()
        || !uses(tenant, ReferenceSubject.MEMORY_MB).isEmpty()
        || (lists(tenant) && (tenant.rollup() || listing.orElseThrow().isLeaf(tenant.name())));
  }

  ReferenceShares shares(String resource) {
    return shares.computeIfAbsent(
        resource, name -> new ReferenceShares(listing.orElseThrow(), name, this::isActive));
  }

  private boolean isActive(String queue) {
    Tenant withDescendants = new Tenant(queue, false, true);
    return !running(withDescendants).isEmpty() || pending(withDescendants) > 0;
  }

  private void countPending(ReferenceSubject subject) {
    pendingByQueue.merge(subject.queue(), 1L, Long::sum);
    pendingByUser.merge(subject.user(), 1L, Long::sum);
  }

  private void takeStatedCounts(ReferenceListing stated) {
    for (String queue : stated.names()) {
      Long count = stated.queue(queue).getPendingContainers();
      if (count != null && stated.isLeaf(queue)) {
        pendingByQueue.put(queue, count);
      }
    }
    if (stated.pendingByUser().isPresent()) {
      pendingByUser.clear();
      pendingByUser.putAll(stated.pendingByUser().orElseThrow());
    }
  }
}
