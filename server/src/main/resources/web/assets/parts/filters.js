// The bar that chooses cluster, range, zone, weekdays, hours and tenant type.
import { go, here, isByUser, NO_RANGE, param, RANGE } from "../js/address.js";
import { el, fill } from "../js/dom.js";
import { local, zone } from "../js/time.js";
import { field } from "./blocks.js";
import { weekFilter } from "./week-filter.js";

const RANGES = [
  ["range=all", "All time"],
  ["last=1h", "Last hour"],
  ["last=24h", "Last 24 hours"],
  ["last=7d", "Last 7 days"],
  ["last=30d", "Last 30 days"],
  ["day=today", "Today"],
  ["day=yesterday", "Yesterday"],
];
const CUSTOM = "custom";
const TENANT_TYPES = [
  ["POOL", "Queues"],
  ["ROLLUP", "Queues with parents"],
  ["USER", "Users"],
];
const MONTHS_OFFERED = 36;
const MONTH_NAME = new Intl.DateTimeFormat("en-GB", {
  month: "long",
  year: "numeric",
  timeZone: "UTC",
});

/** A live view has no selected time, so it offers only the cluster and zone. */
export function drawFilters(form, clusters, isLive) {
  const span = clusters.find(({ cluster }) => cluster === param("cluster"));
  const names = clusters.map(({ cluster }) => [cluster, cluster]);
  const zones = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])].map((id) => [id, id]);
  const wasOpen = form.querySelector("details")?.open;
  form.hidden = clusters.length === 0;
  form.onsubmit = (event) => {
    event.preventDefault();
    const { from, to } = form.elements;
    go(here({ ...NO_RANGE, from: from.value || null, to: to.value || null }));
  };
  fill(
    form,
    select("Cluster", "cluster", names, param("cluster"), (cluster) => ({ cluster })),
    !isLive && rangeField(span),
    select("Time zone", "timeZone", zones, param("timeZone") ?? zone(), (timeZone) => ({
      timeZone,
    })),
    !isLive && [
      weekFilter(wasOpen),
      select("Tenants", "tenantType", TENANT_TYPES, tenantType(), chooseTenantType),
      isCustomRange() && boundFields(),
    ],
  );
}

/** A value that the address holds is offered even where it is not among the usual ones. */
function select(label, name, options, value, changesFor) {
  const all = options.some(([option]) => option === value) ? options : [...options, [value, value]];
  const control = el(
    "select",
    { name, "data-key": name, onchange: () => go(here(changesFor(control.value))) },
    all.map(([option, text]) => el("option", { value: option, selected: option === value }, text)),
  );
  return field(label, control);
}

function isCustomRange() {
  return param("from") != null || param("to") != null;
}

function rangeField(span) {
  const given = RANGE.find(param);
  const preset = given ? `${given}=${param(given)}` : "range=all";
  const options = [...RANGES, ...months(span), [CUSTOM, "From and to…"]];
  const choose = (choice) => ({
    ...NO_RANGE,
    ...(choice === CUSTOM ? wholeSpan(span) : Object.fromEntries([choice.split("=")])),
  });
  return select("Range", "range", options, isCustomRange() ? CUSTOM : preset, choose);
}

function boundFields() {
  const apply = el("button", { "data-key": "apply" }, "Apply");
  return el("div.inline-form", {}, bound("From", "from"), bound("To", "to"), apply);
}

function wholeSpan(span) {
  return span
    ? { from: local(span.from), to: local(Date.parse(span.to) + 59_999) }
    : { to: local(Date.now()) };
}

function bound(label, name) {
  return field(
    label,
    el("input", {
      type: "datetime-local",
      name,
      "data-key": name,
      value: asLocal(param(name) ?? ""),
    }),
  );
}

/** The API reads a time with no offset in the selected zone, as the field shows it. */
function asLocal(text) {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) {
    return `${text}T00:00`;
  }
  const time = /^\d+$/.test(text) ? Number(text) : Date.parse(text);
  const isInstant =
    /^\d+$|(Z|T.*[-+][\d:]+)$/i.test(text) && !Number.isNaN(new Date(time).getTime());
  return isInstant ? local(time) : text.slice(0, 16);
}

/** The months that the cluster's events touch, newest first. */
function months(span) {
  const found = [];
  if (span) {
    const first = local(span.from).slice(0, 7);
    const date = new Date(`${local(span.to).slice(0, 7)}-01T00:00Z`);
    while (found.length < MONTHS_OFFERED && date.toISOString().slice(0, 7) >= first) {
      found.push([`month=${date.toISOString().slice(0, 7)}`, MONTH_NAME.format(date)]);
      date.setUTCMonth(date.getUTCMonth() - 1);
    }
  }
  return found;
}

function tenantType() {
  if (isByUser()) {
    return "USER";
  }
  return param("rollup") === "true" ? "ROLLUP" : "POOL";
}

/** A queue's page means nothing among users, and the reverse. */
function chooseTenantType(type) {
  const leavesTenant = param("view") === "tenant" && (type === "USER") !== isByUser();
  return {
    tenantType: type === "USER" ? type : null,
    rollup: type === "ROLLUP" ? "true" : null,
    ...(leavesTenant && { view: "tenants", tenant: null }),
  };
}
