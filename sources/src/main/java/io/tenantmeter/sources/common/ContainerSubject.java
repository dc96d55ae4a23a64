package io.tenantmeter.sources.common;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whose a container is, and its size. */
public record ContainerSubject(
    String queue,
    String user,
    @Nullable String applicationId,
    double vcores,
    long memoryMb,
    Map<String, Long> otherResources) {

  public ContainerSubject inQueue(String otherQueue) {
    return new ContainerSubject(otherQueue, user, applicationId, vcores, memoryMb, otherResources);
  }
}
