// The queue tree as it is now.
import { param } from "../js/address.js";
import { clusterUrl, getNow } from "../js/api.js";
import { el, fill } from "../js/dom.js";
import { count, ratio, short } from "../js/format.js";
import { allocated, RESOURCES, used } from "../js/resources.js";
import { dateTime, zone } from "../js/time.js";
import { badge, key, tenantLink } from "../parts/blocks.js";
import { gauge } from "../parts/gauge.js";
import { keepUpdating } from "../parts/states.js";
import { filterBox, remainder, scrollable } from "../parts/table.js";

const PAGE = 100;
const RECENT_MS = 15 * 60_000;
const KEY = [
  { label: "Allocated", color: "allocated" },
  { label: "In use, going by the last 15 minutes", color: "used" },
  { label: "Guarantee", color: "share", style: "tick" },
  { label: "Over its max", color: "full" },
];

export async function queuesView(signal) {
  let { tree, use } = await load();
  let filter = param("q") ?? "";
  let limit = PAGE;
  // A large tree starts with its first level only.
  const closed = new Set(
    tree.queues.length > PAGE
      ? tree.queues.filter((queue) => queue.parent).map(({ name }) => name)
      : [],
  );
  const [period, head, body] = [el("p.period"), el("thead"), el("tbody")];
  const status = el("div.toolbar.muted");

  function draw() {
    const resources = [...RESOURCES, ...otherResources(tree)];
    const counts = countColumns(tree);
    const nodes = visibleNodes(tree.queues, closed, filter.trim().toLowerCase());
    const line = (node) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, branch(node, toggle)),
        resources.map((resource) => {
          const row = RESOURCES.includes(resource) && use.get(node.queue.name);
          return el(
            "td",
            {},
            gauge(
              node.queue,
              resource,
              tree.capacity[resource.key],
              row ? usedShare(row, resource) : null,
            ),
          );
        }),
        counts.map(([, cell]) => el("td.number", {}, cell(node.queue))),
      );
    fill(period, asOf(tree));
    fill(head, headers(resources, counts));
    fill(body, nodes.slice(0, limit).map(line));
    fill(
      status,
      remainder(nodes.length, limit, filter, () => ((limit += 3 * PAGE), draw())),
    );
    status.hidden = !status.hasChildNodes();
  }

  function toggle(name) {
    if (!closed.delete(name)) {
      closed.add(name);
    }
    draw();
  }

  async function update() {
    ({ tree, use } = await load());
    draw();
  }

  draw();
  const toolbar = el(
    "div.toolbar",
    {},
    filterBox((text) => ((filter = text), draw())),
    key(KEY),
  );
  const help = el(
    "p.notes",
    {},
    "A bar is full at the queue's own max. With no limit it is dashed, and full at the cluster's capacity.",
  );
  return [
    el("div.heading", {}, el("h1", {}, "Queues"), period),
    keepUpdating(update, signal),
    el("section.card", {}, toolbar, scrollable("Queues", head, body), status, help),
  ];
}

async function load() {
  const tree = await getNow(clusterUrl("queues"));
  const recent = await getNow(
    clusterUrl("report", { from: Date.parse(tree.time) - RECENT_MS, rollup: true }),
  );
  return { tree, use: new Map(recent.tenants.map((row) => [row.tenantName, row])) };
}

/** Of the allocation that samples cover: they trail the present, so use itself would read low. */
function usedShare(row, resource) {
  return ratio(used(row, resource), allocated(row, resource) * row[resource.coverage]);
}

function asOf(tree) {
  return [
    el("span", {}, `At the latest event, ${dateTime(tree.time)} ${zone()}`),
    !tree.caughtUp && badge("Catching up", "warn"),
    tree.snapshotTime == null && badge("No snapshot: limits are not stated", "warn"),
  ];
}

function otherResources({ capacity, queues }) {
  const keys = new Set(
    [capacity, ...queues.flatMap((queue) => [queue.allocated, queue.max])].flatMap(Object.keys),
  );
  RESOURCES.forEach((resource) => keys.delete(resource.key));
  return [...keys].sort().map((name) => ({ key: name, label: name, text: short }));
}

function countColumns({ queues }) {
  const columns = [
    ["Running", (queue) => count(queue.runningContainers)],
    [
      "Waiting",
      ({ pendingContainers }) =>
        pendingContainers > 0 ? badge(count(pendingContainers), "warn") : "0",
    ],
  ];
  const reserved = [
    "Reserved",
    (queue) => count(queue.reservations) ?? el("span.unknown", {}, "unknown"),
  ];
  return queues.some((queue) => queue.reservations != null) ? [...columns, reserved] : columns;
}

function headers(resources, counts) {
  return el(
    "tr",
    {},
    el("th.first", { scope: "col" }, "Queue"),
    resources.map(({ label }) => el("th", { scope: "col" }, label)),
    counts.map(([label]) => el("th.number", { scope: "col" }, label)),
  );
}

/** Depth first. A filter shows the queues that match, wherever they are, under their ancestors. */
function visibleNodes(queues, closed, wanted) {
  const names = new Set(queues.map(({ name }) => name));
  // A limited credential sees a subtree without its ancestors.
  const children = Map.groupBy(queues, ({ parent }) => (names.has(parent) ? parent : null));
  const visit = (queue, depth) => {
    const below = children.get(queue.name) ?? [];
    const isOpen = wanted !== "" || !closed.has(queue.name);
    const rest = isOpen ? below.flatMap((child) => visit(child, depth + 1)) : [];
    const node = { queue, depth, isOpen, canToggle: below.length > 0 && wanted === "" };
    return rest.length > 0 || queue.name.toLowerCase().includes(wanted) ? [node, ...rest] : [];
  };
  return (children.get(null) ?? []).flatMap((queue) => visit(queue, 0));
}

function branch({ queue, depth, isOpen, canToggle }, toggle) {
  const { name } = queue;
  const twist = canToggle
    ? el("button.twist", {
        type: "button",
        "aria-expanded": String(isOpen),
        "aria-label": `Queues in ${name}`,
        "data-key": `twist ${name}`,
        onclick: () => toggle(name),
      })
    : el("span.twist");
  const text = depth === 0 ? name : name.slice(queue.parent.length + 1);
  const link = tenantLink(name, { tenantType: null, rollup: queue.leaf ? null : "true" }, text);
  return el(
    "div.branch",
    { style: { "--depth": depth } },
    twist,
    el("div", {}, link, el("small", {}, size(queue))),
  );
}

function size({ parent, capacityType, weight, percent }) {
  if (parent == null) {
    return "The whole cluster";
  }
  const sizes = {
    WEIGHT: `Weight ${short(weight ?? 1)}`,
    PERCENT: `${short(percent)}% of parent`,
    ABSOLUTE_RESOURCE: "Fixed size",
  };
  return sizes[capacityType] ?? "Not in the snapshot";
}
