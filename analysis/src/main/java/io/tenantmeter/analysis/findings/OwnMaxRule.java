package io.tenantmeter.analysis.findings;

import io.tenantmeter.accounting.report.QueueTree;
import io.tenantmeter.accounting.report.TenantRow;
import io.tenantmeter.analysis.text.Words;
import java.util.List;

/** A queue, or a parent of queues, that waited at its own max while the cluster had room. */
final class OwnMaxRule {
  private OwnMaxRule() {}

  static List<Finding> find(Evidence evidence) {
    return evidence.rolledUpQueues().stream()
        .filter(row -> evidence.isLongWait(MeasuredResource.orZero(row.contentionAtMaxSeconds())))
        .map(row -> finding(evidence, row))
        .toList();
  }

  private static Finding finding(Evidence evidence, TenantRow row) {
    String queue = row.tenantName();
    double seconds = MeasuredResource.orZero(row.contentionAtMaxSeconds());
    Draft draft =
        new Draft(
                Finding.Rule.AT_OWN_MAX,
                queue,
                queue + " waited at its own max while the cluster had room")
            .say(
                "For %s its limit held it back, not the cluster: that is %s of its waiting.",
                evidence.partOfPeriod(seconds), Words.percent(seconds / row.contentionSeconds()))
            .number("atMaxSeconds", seconds)
            .number("contentionSeconds", row.contentionSeconds());
    QueueTree.Queue now = evidence.queue(queue);
    if (now != null && !now.max().isEmpty()) {
      draft.say("Its max is now %s.", AmountWords.describe(now.max()));
      for (MeasuredResource resource : MeasuredResource.values()) {
        draft.number("max" + resource.suffix, now.max().get(resource.key));
      }
    }
    return draft.finish(
        evidence.report,
        seconds / evidence.report.seconds(),
        "The queue's max: maxResources, maximum-capacity, or YuniKorn's resources.max.");
  }
}
