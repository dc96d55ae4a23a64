package io.tenantmeter.app.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.tenantmeter.accounting.offline.FileLedger;
import io.tenantmeter.accounting.report.Query;
import io.tenantmeter.analysis.findings.Advisor;
import io.tenantmeter.analysis.findings.Finding;
import io.tenantmeter.analysis.findings.Finding.Rule;
import io.tenantmeter.topology.events.EventMapper;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioTest {
  @ParameterizedTest
  @ValueSource(strings = {"2026-03-02T03:00:00Z", "2026-03-04T19:00:00Z", "2026-03-08T11:00:00Z"})
  void eachFindingFiresWhicheverDayTheWeekEnds(Instant end) throws IOException {
    FileLedger ledger = new FileLedger();
    EventMapper mapper = new EventMapper(false);
    Simulator.weekBefore(end).advanceTo(end, event -> ledger.add(mapper.map(event)));
    assertThat(Advisor.advise(ledger.finish(), Simulator.CLUSTER, Query.ALL, null).findings())
        .extracting(Finding::rule, Finding::tenantName)
        .contains(
            tuple(Rule.OVER_ALLOCATED, "root.analytics.notebooks"),
            tuple(Rule.BELOW_FAIR_SHARE, "root.analytics.adhoc"),
            tuple(Rule.AT_OWN_MAX, "root.analytics.bi"),
            tuple(Rule.CLUSTER_FULL, null),
            tuple(Rule.UNUSED_GUARANTEE, "root.recovery"),
            tuple(Rule.HEAVY_PREEMPTION, "root.batch.backfill"),
            tuple(Rule.HEAVY_REJECTION, "root.ml.training"),
            tuple(Rule.LARGE_CHANGE, "root.ml.inference"));
  }
}
