// Whether the numbers can be trusted: lag, dead letters, silent time and usage coverage.
import { param } from "../js/address.js";
import { getNow, getReport, getTotals } from "../js/api.js";
import { el, fill } from "../js/dom.js";
import { count, duration, percent, ratio, sum } from "../js/format.js";
import { CPU, MEMORY, RESOURCES } from "../js/resources.js";
import { dateTime, range, zone } from "../js/time.js";
import { card, tile } from "../parts/blocks.js";
import { timeChart } from "../parts/chart.js";
import { empty, keepUpdating, later } from "../parts/states.js";
import { dataTable } from "../parts/table.js";
import * as column from "../parts/tenant-columns.js";

const PERCENT = { text: percent, axis: () => [0.01, "%"] };

export async function healthView(signal) {
  const live = el("div.stack");
  const update = async () => {
    const [status, { clusters }] = await Promise.all([getNow("v1/status"), getNow("v1/clusters")]);
    fill(
      live,
      pipeline(
        status,
        clusters.find(({ cluster }) => cluster === param("cluster")),
      ),
    );
  };
  await update();
  return [
    el(
      "div.heading",
      {},
      el("h1", {}, "Data health"),
      el("p.period", {}, "The pipeline now, over all clusters"),
    ),
    keepUpdating(update, signal),
    live,
    param("cluster") && later(() => selectedTime(signal), signal),
  ];
}

function pipeline(status, span) {
  const { lag, deadLetters } = status;
  const hidden = status.limited ? "Not shown to this credential" : null;
  const instances = `${status.state.toLowerCase()}, on ${status.instances === 1 ? "1 instance" : `${status.instances} instances`}`;
  const dead = deadLetters && sum(Object.values(deadLetters));
  const tiles = [
    tile(
      "Reports",
      status.caughtUp ? "Up to date" : "Catching up",
      "",
      `The pipeline is ${instances}`,
    ),
    tile(
      "Lag",
      lag && count(lag.inputRecords + lag.internalRecords),
      "records",
      hidden ?? "In Kafka, and not yet in reports",
    ),
    tile(
      "Events",
      count(status.events),
      "taken in",
      hidden ?? `${count(status.repeats)} repeats, ${count(status.corrections)} minutes corrected`,
    ),
    tile("Dead letters", count(dead), "", hidden ?? "Refused events, kept with their cause"),
    span &&
      tile("Latest event", age(span.to), "ago", `${dateTime(span.to)} ${zone()}, on this cluster`),
  ];
  return [
    status.pausedBy &&
      el("p.notice", { role: "alert" }, `The pipeline is paused, waiting for: ${status.pausedBy}`),
    el("div.tiles", {}, tiles),
    dead > 0 && deadLetterCard(deadLetters),
  ];
}

function age(time) {
  const seconds = Math.max(1, Math.round((Date.now() - Date.parse(time)) / 1000));
  return seconds > 2 * 86_400 ? `${count(seconds / 86_400)} days` : duration(seconds);
}

function deadLetterCard(deadLetters) {
  const rows = Object.entries(deadLetters).map(([cause, events]) => ({ cause, events }));
  const columns = [
    { id: "cause", label: "Cause", isText: true },
    { id: "events", label: "Events", cell: count },
  ];
  const hint = el(
    "p.muted",
    {},
    "Read them with ",
    el("code", {}, "tenantmeter dead-letters list"),
  );
  return card(
    "Dead letters",
    hint,
    dataTable({
      caption: "Dead letters by cause",
      columns,
      rows: rows.sort((a, b) => b.events - a.events),
    }),
  );
}

async function selectedTime(signal) {
  const report = await getReport();
  if (report.seconds === 0) {
    return el(
      "section.card",
      {},
      empty("No events in this selection", "Silent time and coverage are unknown."),
    );
  }
  const { all } = report.totals;
  const silent = percent(ratio(report.silentSeconds, report.seconds));
  const tiles = [
    tile(
      "Silent time",
      report.silentSeconds > 0 ? duration(report.silentSeconds) : "None",
      report.silentSeconds > 0 && `${silent} of the time`,
      "Minutes with no event, as in an outage",
    ),
    RESOURCES.map((resource) =>
      tile(
        `${resource.label} coverage`,
        percent(all[resource.coverage]),
        "",
        "Of the allocation, covered by usage samples",
      ),
    ),
    tile(
      "Final before",
      report.finalBefore ? dateTime(report.finalBefore) : "Nothing yet",
      "",
      "Final time never changes",
    ),
  ];
  const columns = [
    column.name(),
    ...RESOURCES.flatMap((resource) => [column.allocation(resource), column.coverage(resource)]),
  ];
  return [
    el(
      "div.heading",
      {},
      el("h2", {}, "In the selected time"),
      el("p.period", {}, `${range(report.from, report.to)} ${zone()}`),
    ),
    el("div.tiles", {}, tiles),
    card(
      "Usage coverage and silent time",
      null,
      later(() => coverageChart(report, signal), signal),
    ),
    card(
      "Coverage by tenant",
      null,
      dataTable({
        caption: "Coverage by tenant",
        columns,
        rows: report.tenants,
        sort: MEMORY.coverage,
        isMain: true,
      }),
    ),
  ];
}

async function coverageChart(report, signal) {
  const series = await getTotals(report, report.tenants[0]?.tenantName);
  const line = (resource, color, style) => ({
    label: `${resource.label} coverage`,
    color,
    style,
    values: series.windows.map(({ totals }) => totals.all[resource.coverage]),
  });
  const lines = [line(MEMORY, "used", "line"), line(CPU, "share", "dashed")];
  const shade = {
    label: "Silent",
    color: "full",
    seconds: series.windows.map((window) => window.silentSeconds),
  };
  return timeChart({
    title: "Usage coverage",
    report,
    series,
    lines,
    shade,
    unit: PERCENT,
    signal,
  });
}
