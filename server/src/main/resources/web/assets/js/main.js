// Draws the view that the address names, and again whenever the address changes.
import { go, linkTo, param, RANGE, remember } from "./address.js";
import { forgetAnswers, getClusters } from "./api.js";
import { el, fill, focusKey } from "./dom.js";
import { startTheme } from "./theme.js";
import { local } from "./time.js";
import { drawFilters } from "../parts/filters.js";
import { empty, failure, loading } from "../parts/states.js";
import { chargebackView } from "../views/chargeback.js";
import { findingsView } from "../views/findings.js";
import { healthView } from "../views/health.js";
import { overviewView } from "../views/overview.js";
import { queuesView } from "../views/queues.js";
import { tenantView } from "../views/tenant.js";
import { tenantsView } from "../views/tenants.js";

// A view takes a signal that fires when it is left, and returns its content.
const VIEWS = new Map([
  ["overview", { label: "Overview", draw: overviewView }],
  ["tenants", { label: "Tenants", draw: tenantsView }],
  ["tenant", { under: "tenants", draw: tenantView }],
  ["queues", { label: "Queues", draw: queuesView, isLive: true }],
  ["findings", { label: "Findings", draw: findingsView }],
  ["chargeback", { label: "Chargeback", draw: chargebackView }],
  ["health", { label: "Data health", draw: healthView, needsNoCluster: true }],
]);
const LONG_HISTORY_MS = 35 * 86_400_000;
const QUICK_MS = 150;
const WAIT_FOR_EVENTS_MS = 3000;

const main = document.getElementById("main");
let current = new AbortController();
let shownPlace = null;

async function draw() {
  current.abort();
  const { signal } = (current = new AbortController());
  const name = VIEWS.has(param("view")) ? param("view") : "overview";
  const view = VIEWS.get(name);
  const focused = main.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  main.setAttribute("aria-busy", "true");
  // An answer that comes at once should not make the page blink.
  const slow = setTimeout(() => signal.aborted || fill(main, loading()), QUICK_MS);
  drawNavigation(name);
  let content;
  try {
    content = await contentOf(view, signal);
  } catch (error) {
    content = el("section.card", {}, failure(error, refresh, signal));
  }
  clearTimeout(slow);
  if (!signal.aborted) {
    drawNavigation(name);
    fill(main, content).removeAttribute("aria-busy");
    arrive(`${name} ${param("tenant")}`, focused);
    if (main.querySelector("[data-awaits-events]")) {
      lookAgain(signal);
    }
  }
}

/** Not while the selection is being changed, since a redraw would close its open list. */
function lookAgain(signal) {
  setTimeout(() => {
    if (!signal.aborted) {
      return document.activeElement.closest("#filters") ? lookAgain(signal) : refresh();
    }
  }, WAIT_FOR_EVENTS_MS);
}

async function contentOf(view, signal) {
  const clusters = await getClusters();
  signal.throwIfAborted();
  chooseDefaults(clusters);
  drawFilters(document.getElementById("filters"), clusters, view.isLive);
  if (clusters.length === 0 && !view.needsNoCluster) {
    return el("section.card", { "data-awaits-events": true }, noEvents());
  }
  return view.draw(signal);
}

/** The cluster that was heard from last; all of a short history, or the last month of a long one. */
function chooseDefaults(clusters) {
  const [latest] = clusters.toSorted((a, b) => Date.parse(b.to) - Date.parse(a.to));
  if (latest && !param("cluster")) {
    remember({ cluster: latest.cluster });
  }
  const span = clusters.find(({ cluster }) => cluster === param("cluster"));
  const isLong = span && Date.parse(span.to) - Date.parse(span.from) > LONG_HISTORY_MS;
  if (isLong && ![...RANGE, "range"].some(param)) {
    remember({ month: local(Date.parse(span.to) - 1).slice(0, 7) });
  }
}

function noEvents() {
  return empty(
    "No events yet",
    "This page fills in as soon as the first ones arrive. Send a file, or follow a cluster:",
    el(
      "pre",
      {},
      "tenantmeter publish events.jsonl\ntenantmeter collect yarn --url http://resourcemanager:8088",
    ),
  );
}

function drawNavigation(shown) {
  const active = VIEWS.get(shown).under ?? shown;
  const links = [...VIEWS]
    .filter(([, view]) => view.label)
    .map(([name, { label }]) =>
      el(
        "a",
        { href: linkTo(name), "aria-current": name === active && "page", "data-key": name },
        label,
      ),
    );
  fill(document.getElementById("nav"), links);
  const subject = shown === "tenant" ? param("tenant") : VIEWS.get(active).label;
  document.title = [subject, param("cluster"), "Tenantmeter"].filter(Boolean).join(" · ");
}

/** Keeps the keyboard where it was within a view, and moves it to the top of a new one. */
function arrive(place, focused) {
  if (shownPlace != null && place !== shownPlace) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  } else if (focused) {
    focusKey(main, focused);
  }
  shownPlace = place;
}

function refresh() {
  forgetAnswers();
  draw();
}

function followLink(event) {
  const address = event.target.closest("a")?.getAttribute("href");
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (address === "#main") {
    event.preventDefault();
    main.focus();
  } else if (address?.startsWith("?") && !wantsNewTab) {
    event.preventDefault();
    go(address);
  }
}

document.addEventListener("click", followLink);
document.getElementById("refresh").addEventListener("click", refresh);
addEventListener("popstate", draw);
startTheme(document.getElementById("theme"), draw);
draw();
