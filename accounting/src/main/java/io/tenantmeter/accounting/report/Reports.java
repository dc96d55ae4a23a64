package io.tenantmeter.accounting.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The questions that files and state stores both answer. Each method may throw {@link
 * UnknownClusterException}, {@link BadQueryException} or {@link UnavailableException}.
 */
public interface Reports {
  /** In order of name. */
  List<ClusterSpan> clusters();

  Report report(String cluster, Query query);

  /** With a tenant, each window holds that tenant's row alone, or none. */
  Series series(String cluster, Query query, Step step, @Nullable String tenant);

  QueueTree queues(String cluster);

  Applications applications(
      String cluster, Query query, String tenant, Applications.Order order, int limit);
}
