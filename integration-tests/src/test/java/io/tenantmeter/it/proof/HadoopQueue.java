package io.tenantmeter.it.proof;

import io.tenantmeter.testkit.Dice;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FSSchedulerNode;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.Schedulable;

/** A random queue, with as much of Hadoop's interface as its share calculation reads. */
final class HadoopQueue implements Schedulable {
  private static final Resource NO_CAP = Resource.newInstance(Integer.MAX_VALUE, Integer.MAX_VALUE);

  private final String name;
  private final float weight;
  private final Resource min;
  private final Resource max;
  private final boolean waits;
  private final List<HadoopQueue> children;
  private final Resource share = Resource.newInstance(0, 0);

  private HadoopQueue(Dice dice, String name, Resource capacity, int levelsBelow) {
    this.name = name;
    weight = dice.oneOf(0f, 0.5f, 1f, 1f, 2f, 3f, 10f);
    max = dice.chance(0.3) ? part(dice, capacity) : NO_CAP;
    Resource floor = dice.chance(0.3) ? part(dice, capacity) : Resource.newInstance(0, 0);
    // Hadoop lets a weightless queue's min exceed its max; here the cap always wins.
    min = weight == 0 && isCapped() ? Resource.newInstance(0, 0) : floor;
    waits = dice.chance(0.6);
    children = dice.chance(0.5) ? randomChildren(dice, name, capacity, levelsBelow) : List.of();
  }

  static List<HadoopQueue> randomChildren(Dice dice, String parent, Resource capacity, int levels) {
    return IntStream.range(0, levels == 0 ? 0 : dice.between(1, 6))
        .mapToObj(i -> new HadoopQueue(dice, parent + ".q" + i, capacity, levels - 1))
        .toList();
  }

  private static Resource part(Dice dice, Resource whole) {
    return Resource.newInstance(
        dice.below(whole.getMemorySize() / 2), dice.between(0, whole.getVirtualCores() / 2));
  }

  List<HadoopQueue> children() {
    return children;
  }

  boolean isActive() {
    return children.isEmpty() ? waits : children.stream().anyMatch(HadoopQueue::isActive);
  }

  boolean isCapped() {
    return !max.equals(NO_CAP);
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public float getWeight() {
    return weight;
  }

  @Override
  public Resource getMinShare() {
    return min;
  }

  @Override
  public Resource getMaxShare() {
    return max;
  }

  /** Hadoop writes its answer into this. */
  @Override
  public Resource getFairShare() {
    return share;
  }

  @Override
  public void setFairShare(Resource fairShare) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Resource getDemand() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Resource getResourceUsage() {
    throw new UnsupportedOperationException();
  }

  @Override
  public long getStartTime() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Priority getPriority() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void updateDemand() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Resource assignContainer(FSSchedulerNode node) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isPreemptable() {
    throw new UnsupportedOperationException();
  }
}
