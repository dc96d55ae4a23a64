// The operator's five questions, each with a short answer and a link to the long one.
import { linkTo } from "../js/address.js";
import { getBill, getFindings, getReport } from "../js/api.js";
import { el, fill } from "../js/dom.js";
import { duration, memory, money, percent, ratio } from "../js/format.js";
import { allocated, coverageNote, MEMORY, unused } from "../js/resources.js";
import { tileBody } from "./blocks.js";

export function questions(report) {
  const table = (name, sort) => linkTo("tenants", { table: name, sort });
  return el(
    "div.tiles",
    {},
    question("What does each team owe?", linkTo("chargeback"), async () => owed(await getBill())),
    question(
      "Who holds more than they use?",
      table("utilization", "-avgYarnMemoryUnusedCapacity"),
      async () => waste(report),
    ),
    question("Who waited?", table("waiting"), async () => waiting(report)),
    question(
      "Cluster full, or a queue limit?",
      table("waiting", "-contentionAtMaxSeconds"),
      async () =>
        // A parent's max shows only on its rolled-up row.
        cause(await getReport({ rollup: "true" })),
    ),
    question("What changed?", table("changes"), async () =>
      change((await getFindings()).comparison),
    ),
  );
}

function question(label, href, answer) {
  const title = el("span.tile-label", {}, label);
  const tile = el(
    "a.tile",
    { href, "aria-busy": "true" },
    title,
    el("span.tile-note", {}, "Loading…"),
  );
  answer()
    .catch((error) => [null, "", error.message])
    .then((parts) => fill(tile, title, tileBody(...parts)).removeAttribute("aria-busy"));
  return tile;
}

/** The row with the greatest measure above 0, if any. */
function greatest(rows, measure) {
  return rows.reduce((best, row) => (measure(row) > (best ? measure(best) : 0) ? row : best), null);
}

function owed(bill) {
  if (bill == null) {
    return ["No prices", "", "Enter two prices to see a bill."];
  }
  const centres = bill.costCentres.filter(({ name }) => name != null);
  const top = greatest([...centres, ...bill.tenants], (row) => row.cost);
  const note = top
    ? `${top.name ?? top.tenantName}\nowes most: ${money(top.cost, bill)}`
    : "No tenant owes anything.";
  return [money(bill.totalCost - (bill.idleCost ?? 0), bill), `${bill.currency} in all`, note];
}

function waste({ tenants, totals }) {
  const top = greatest(tenants, (row) => unused(row, MEMORY));
  if (top == null) {
    const isMeasured = totals.all.memoryUsageCoverage > 0;
    return isMeasured
      ? ["Nobody", "", "All measured memory was used."]
      : [null, "", "No usage samples in this range."];
  }
  const share = percent(ratio(unused(top, MEMORY), allocated(top, MEMORY)));
  return [
    memory(unused(top, MEMORY)),
    "unused",
    share
      ? `${top.tenantName}\nleaves ${share} of its memory unused${coverageNote(top, MEMORY)}`
      : top.tenantName,
  ];
}

function waiting({ tenants, seconds }) {
  const top = greatest(tenants, (row) => row.contentionSeconds);
  if (top == null) {
    return ["Nobody", "", "No container was seen waiting."];
  }
  return [
    duration(top.contentionSeconds),
    "waiting",
    `${top.tenantName}\nwaited ${percent(top.contentionSeconds / seconds)} of the time`,
  ];
}

function cause({ tenants, totals }) {
  if (!tenants.some((row) => row.contentionSeconds > 0)) {
    return ["Neither", "", "No container was seen waiting."];
  }
  const top = greatest(tenants, (row) => row.contentionAtMaxSeconds);
  // A limited credential's totals do not say how long the cluster was full; its own rows do.
  const longest = greatest([totals.all, ...tenants], (row) => row.contentionClusterFullSeconds);
  const causes = [
    longest && `Full, with work waiting: ${duration(longest.contentionClusterFullSeconds)}`,
    top && `${top.tenantName} at its max: ${duration(top.contentionAtMaxSeconds)}`,
  ].filter(Boolean);
  if (causes.length > 0) {
    return [
      top && longest ? "Both" : top ? "A queue limit" : "Cluster full",
      "",
      causes.join("\n"),
    ];
  }
  return tenants.some((row) => row.contentionClusterFullSeconds != null)
    ? ["Neither", "", "Work waited while the cluster had room."]
    : [null, "", "No snapshot states the capacity."];
}

function change(comparison) {
  if (comparison == null) {
    return [null, "", "Too little history to compare with."];
  }
  const top = greatest(comparison.tenants, (row) => Math.abs(row.memoryMb - row.previousMemoryMb));
  if (top == null) {
    return ["Nothing", "", "Each tenant held as much memory as before."];
  }
  const difference = top.memoryMb - top.previousMemoryMb;
  const note = `${top.tenantName}\nwent from ${memory(top.previousMemoryMb)} to ${memory(top.memoryMb)}`;
  return [`${difference > 0 ? "+" : "−"}${memory(Math.abs(difference))}`, "of memory", note];
}
