// The applications behind a tenant's numbers.
import { isByUser } from "../js/address.js";
import { getApplications, selectedUrl } from "../js/api.js";
import { el } from "../js/dom.js";
import { count, decimal, gigabytes, plural } from "../js/format.js";
import { card, chosen, csvLink, tabs } from "./blocks.js";
import { empty, later } from "./states.js";
import { dataTable } from "./table.js";

const SHOWN = 10;
const DOWNLOADED = 1000;
const ORDERS = {
  MEMORY: { label: "Memory" },
  UNUSED_MEMORY: { label: "Unused memory" },
  VCORES: { label: "CPU" },
  UNUSED_VCORES: { label: "Unused CPU" },
};

export function applicationsCard(tenant, signal) {
  const order = chosen("order", ORDERS);
  const load = async () => table(await getApplications({ tenant, order, limit: SHOWN }));
  const download = csvLink(
    selectedUrl("applications", { tenant, order, limit: DOWNLOADED, format: "csv" }),
  );
  return card(
    "Top applications",
    el("div.toolbar", {}, tabs("order", ORDERS), download),
    later(load, signal),
  );
}

function table({ applications, applicationCount, rest }) {
  if (applications.length === 0) {
    return empty("No applications", "It held nothing in the selected time.");
  }
  const others = applicationCount - applications.length;
  return dataTable({
    caption: "Top applications",
    columns: columns(),
    rows: applications,
    footer: rest ? [[plural(others, "other application"), { ...rest, user: "", queue: "" }]] : [],
  });
}

function columns() {
  const hours = (group, format) => (id, label) => ({
    id,
    label,
    group,
    cell: (seconds) => format(seconds == null ? null : seconds / 3600),
  });
  const memory = hours("Memory (GB-hours)", gigabytes);
  const cpu = hours("CPU (vcore-hours)", decimal);
  return [
    {
      id: "applicationId",
      label: "Application",
      isText: true,
      cell: (id) => id ?? el("span.unknown", {}, "no application id"),
    },
    isByUser()
      ? { id: "queue", label: "Queue", isText: true }
      : { id: "user", label: "User", isText: true },
    memory("memoryMbSeconds", "Allocated"),
    memory("usedMemoryMbSeconds", "Used"),
    memory("unusedMemoryMbSeconds", "Unused"),
    cpu("vcoreSeconds", "Allocated"),
    cpu("usedVcoreSeconds", "Used"),
    cpu("unusedVcoreSeconds", "Unused"),
    { id: "containersStarted", label: "Started", group: "Containers", cell: count },
    { id: "containersPreempted", label: "Preempted", group: "Containers", cell: count },
  ];
}
