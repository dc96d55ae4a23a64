package io.tenantmeter.testkit.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.accounting.report.TenantType;
import io.tenantmeter.schemas.avro.ClusterSums;
import io.tenantmeter.schemas.avro.RowScope;
import io.tenantmeter.schemas.avro.TenantUtilization;
import io.tenantmeter.testkit.Agreement;
import io.tenantmeter.testkit.Dice;
import io.tenantmeter.testkit.reference.Reference;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One reporting topic as a consumer keeps it: the latest row of each key. */
public final class TopicRows {
  private final Map<String, TenantUtilization> latest = new HashMap<>();
  private final Map<String, Long> revisions = new HashMap<>();

  /** Takes the next record, null for a tombstone, and fails unless the key's revision grew. */
  public void accept(byte[] keyBytes, @Nullable TenantUtilization row) {
    String key = new String(keyBytes, UTF_8);
    if (row == null) {
      latest.remove(key);
      return;
    }
    Long before = revisions.put(key, row.getRevision());
    if (before != null) {
      assertThat(row.getRevision()).as("revision of %s", key).isGreaterThan(before);
    }
    latest.put(key, row);
  }

  public List<TenantUtilization> rows() {
    return List.copyOf(latest.values());
  }

  /** What the windows that start in the query's range merge to. Its other filters are not used. */
  public JsonNode report(String cluster, Query query) {
    List<ClusterSums> windows =
        select(cluster, RowScope.CLUSTER, query)
            .map(row -> requireNonNull(row.getClusterSums()))
            .toList();
    ObjectNode report = JsonNodeFactory.instance.objectNode();
    report.put("cluster", cluster).put("tenantType", query.tenantType().name());
    report.put("seconds", windows.stream().mapToDouble(ClusterSums::getSeconds).sum());
    report.put("silentSeconds", windows.stream().mapToDouble(ClusterSums::getSilentSeconds).sum());
    ArrayNode tenants = report.putArray("tenants");
    select(cluster, scope(query), query)
        .collect(
            Collectors.groupingBy(
                TenantUtilization::getTenantName, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(rows -> rows.stream().anyMatch(TenantUtilization::getShown))
        .forEach(rows -> tenants.add(MergedRow.of(rows, windows)));
    return report;
  }

  /**
   * Fails unless the rows merge to the reference's reports, and a few single windows carry the
   * reference's fields as they stand.
   */
  public void verify(Reference reference, List<Query> queries) {
    assertThat(latest.values().stream().map(TenantUtilization::getCluster).distinct())
        .isSubsetOf(reference.clusters());
    for (String cluster : reference.clusters()) {
      for (Query query : queries) {
        ObjectNode expected = reference.report(cluster, query).deepCopy();
        expected.remove(List.of("from", "to"));
        Agreement.assertAgrees(
            "merged rows of " + cluster + ", " + query, expected, report(cluster, query));
        List<TenantUtilization> shown =
            select(cluster, scope(query), query).filter(TenantUtilization::getShown).toList();
        new Dice(shown.size())
            .shuffled(shown).stream().limit(3).forEach(row -> verifyWindow(reference, query, row));
      }
    }
  }

  private static void verifyWindow(Reference reference, Query query, TenantUtilization row) {
    Query window =
        query.between(
            Instant.ofEpochMilli(row.getWindowStart()), Instant.ofEpochMilli(row.getWindowEnd()));
    List<JsonNode> expected =
        reference
            .report(row.getCluster(), window)
            .path("tenants")
            .valueStream()
            .filter(tenant -> tenant.path("tenantName").asText().equals(row.getTenantName()))
            .toList();
    Agreement.assertAgrees(
        "the row of " + row.getCluster() + ", " + window,
        expected,
        List.of(Agreement.parse(row.toString())));
  }

  private Stream<TenantUtilization> select(String cluster, RowScope scope, Query query) {
    Instant from = query.selection().from();
    Instant to = query.selection().to();
    return latest.values().stream()
        .filter(row -> row.getScope() == scope && row.getCluster().equals(cluster))
        .filter(row -> from == null || row.getWindowStart() >= from.toEpochMilli())
        .filter(row -> to == null || row.getWindowStart() < to.toEpochMilli());
  }

  private static RowScope scope(Query query) {
    if (query.tenantType() == TenantType.USER) {
      return RowScope.USER;
    }
    return query.rollup() ? RowScope.POOL_ROLLUP : RowScope.POOL;
  }
}
