import { el } from "../js/dom.js";
import { range } from "../js/time.js";
import { linkTo } from "../js/address.js";
import { badge, tenantLink } from "./blocks.js";

const SEVERITIES = { HIGH: ["High", "bad"], MEDIUM: ["Medium", "warn"], LOW: ["Low", ""] };

/** A brief list leaves each finding's period and setting to the findings view. */
export function findingList(findings, { isBrief = false } = {}) {
  const items = findings.map((finding) =>
    el(
      "li.finding",
      { "data-rule": finding.rule },
      badge(...SEVERITIES[finding.severity]),
      el("h3", {}, evidenceLink(finding)),
      el("p", {}, finding.message, !isBrief && el("small", {}, range(finding.from, finding.to))),
      !isBrief && el("p.setting", {}, el("strong", {}, "Look at"), finding.setting),
    ),
  );
  return el(isBrief ? "ol.findings.brief" : "ol.findings", {}, items);
}

function evidenceLink({ rule, tenantName, title, numbers }) {
  if (tenantName == null) {
    return el("a", { href: linkTo("tenants", { table: "waiting" }) }, title);
  }
  const waste = "unusedMemoryMb" in numbers ? "UNUSED_MEMORY" : "UNUSED_VCORES";
  const changes = { order: rule === "OVER_ALLOCATED" ? waste : null };
  return tenantLink(tenantName, changes, title);
}
