package io.tenantmeter.sources.yarn;

import io.tenantmeter.sources.common.ContainerSubject;
import java.util.LinkedHashMap;
import java.util.Map;

/** An amount of YARN's resources. {@code others} has no zero entries. */
public record YarnSize(long memoryMb, long vcores, Map<String, Long> others) {
  public static final String VCORES = "vcores";
  public static final String MEMORY_MB = "memoryMb";

  public static YarnSize of(ContainerSubject subject) {
    return new YarnSize(subject.memoryMb(), Math.round(subject.vcores()), subject.otherResources());
  }

  public boolean isZero() {
    return memoryMb == 0 && vcores == 0 && others.isEmpty();
  }

  /** In the form that snapshots use. */
  public Map<String, Double> amounts() {
    Map<String, Double> amounts = new LinkedHashMap<>();
    amounts.put(VCORES, (double) vcores);
    amounts.put(MEMORY_MB, (double) memoryMb);
    others.forEach((name, amount) -> amounts.put(name, (double) amount));
    return amounts;
  }

  public ContainerSubject heldBy(String queue, String user, String applicationId) {
    return new ContainerSubject(queue, user, applicationId, (double) vcores, memoryMb, others);
  }
}
