// A sortable, filterable table that draws a page of rows at a time.
import { param, remember } from "../js/address.js";
import { el, fill } from "../js/dom.js";
import { count } from "../js/format.js";
import { orUnknown } from "./blocks.js";

const PAGE = 100;
const NAME_ORDER = new Intl.Collator("en", { numeric: true });

/**
 * @typedef {object} Column
 * @property {string} id the API's name for it, if it has one
 * @property {string} label
 * @property {string} [group] a heading over neighbouring columns
 * @property {string} [definition]
 * @property {(row: object) => number|string|null} [value] what it sorts by; row[id] by default
 * @property {(value: any, row: object) => Node|string|null} [cell] null shows as unknown
 * @property {boolean} [isText] aligned left, and first sorted from A to Z
 * @property {boolean} [isPicture] neither sorted nor defined
 */

/**
 * @param {object} table
 * @param {string} table.caption
 * @param {Column[]} table.columns the first one names the row
 * @param {object[]} table.rows
 * @param {string} [table.sort] a column's id, after "-" for descending; none keeps the rows' order
 * @param {boolean} [table.isMain] gets a filter, and keeps that and its order in the address
 * @param {Node} [table.tools] shown beside the filter
 * @param {[string, object][]} [table.footer] a label and a row with some of the columns' ids
 */
export function dataTable({ caption, columns, rows, sort, isMain, tools, footer = [] }) {
  const isColumn = (order) => columns.some(({ id }) => id === order?.replace(/^-/, ""));
  let order = isMain && isColumn(param("sort")) ? param("sort") : sort;
  let filter = (isMain && param("q")) || "";
  let limit = PAGE;
  const head = el("thead");
  const body = el("tbody");
  const status = el("div.toolbar.muted", { role: "status" });

  function draw() {
    const matching = sorted(
      rows.filter((row) => matches(row, columns, filter)),
      columns,
      order,
    );
    fill(
      head,
      groupRow(columns),
      el(
        "tr",
        {},
        columns.map((column, i) => header(column, i, order, sort && reorder)),
      ),
    );
    fill(
      body,
      matching.slice(0, limit).map((row) => line(row, columns)),
    );
    fill(
      status,
      remainder(matching.length, limit, filter, () => ((limit += 5 * PAGE), draw())),
    );
    status.hidden = !status.hasChildNodes();
  }

  function reorder({ id, isText }) {
    const [first, second] = isText ? [id, `-${id}`] : [`-${id}`, id];
    order = order === first ? second : first;
    if (isMain) {
      remember({ sort: order });
    }
    draw();
  }

  function refilter(text) {
    filter = text;
    draw();
  }

  draw();
  const foot = el(
    "tfoot",
    {},
    footer.map(([label, row]) => footerLine(label, row, columns)),
  );
  return el(
    "div.stack",
    {},
    (isMain || tools) && el("div.toolbar", {}, isMain && filterBox(refilter), tools),
    scrollable(caption, head, body, foot),
    status,
    definitions(columns),
  );
}

/** A table that scrolls sideways on a narrow screen, by keyboard too. */
export function scrollable(caption, ...sections) {
  const table = el("table", {}, el("caption.visually-hidden", {}, caption), sections);
  return el("div.scroll", { tabindex: 0, role: "region", "aria-label": caption }, table);
}

export function filterBox(onFilter) {
  const oninput = ({ target }) => {
    remember({ q: target.value || null });
    onFilter(target.value);
  };
  const label = "Filter by name";
  return el("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    value: param("q"),
    oninput,
  });
}

/** What to say under a table that does not show every row. */
export function remainder(total, limit, filter, showMore) {
  if (total === 0) {
    return filter ? `No name contains “${filter}”.` : "There are no rows.";
  }
  const more = el("button", { type: "button", "data-key": "more", onclick: showMore }, "Show more");
  return total > limit && [el("span", {}, `Showing ${count(limit)} of ${count(total)}`), more];
}

function valueOf(row, column) {
  return column.value ? column.value(row) : row[column.id];
}

function matches(row, columns, filter) {
  const wanted = filter.trim().toLowerCase();
  return columns.some(
    (column) => column.isText && (valueOf(row, column) ?? "").toLowerCase().includes(wanted),
  );
}

/** Unknown goes last in either direction. */
function sorted(rows, columns, order) {
  const column = columns.find(({ id }) => id === order?.replace(/^-/, ""));
  if (!column) {
    return rows;
  }
  const direction = order.startsWith("-") ? -1 : 1;
  return rows.sort((first, second) => {
    const [a, b] = [valueOf(first, column), valueOf(second, column)];
    if (a == null || b == null) {
      return (a == null) - (b == null);
    }
    return direction * (column.isText ? NAME_ORDER.compare(a, b) : Number(a > b) - Number(a < b));
  });
}

function alignment(column) {
  return column.isText || column.isPicture ? "" : "number";
}

function groupRow(columns) {
  const runs = [];
  for (const { group } of columns) {
    if (group && runs.at(-1)?.group === group) {
      runs.at(-1).length++;
    } else {
      runs.push({ group, length: 1 });
    }
  }
  const cells = runs.map(({ group, length }, i) =>
    el(
      i === 0 ? "th.first" : "th",
      { colspan: length, scope: group && "colgroup" },
      group && el("span", {}, group),
    ),
  );
  return columns.some(({ group }) => group) && el("tr.groups", {}, cells);
}

function header(column, index, order, reorder) {
  const direction = { [column.id]: "ascending", [`-${column.id}`]: "descending" }[order];
  const label =
    reorder && !column.isPicture
      ? el(
          "button",
          { type: "button", "data-key": `sort ${column.id}`, onclick: () => reorder(column) },
          column.label,
        )
      : column.label;
  const attributes = {
    scope: "col",
    "aria-sort": direction,
    title: column.definition,
    "data-field": column.id,
  };
  return el(`th.${index === 0 ? "first" : alignment(column)}`, attributes, label);
}

function content(row, column) {
  const value = valueOf(row, column);
  return orUnknown(column.cell ? column.cell(value, row) : value);
}

function line(row, [first, ...rest]) {
  const cells = rest.map((column) =>
    el(`td.${alignment(column)}`, { "data-field": column.id }, content(row, column)),
  );
  return el("tr", {}, el("th", { scope: "row" }, el("span.name", {}, content(row, first))), cells);
}

function footerLine(label, row, [, ...rest]) {
  const cells = rest.map((column) =>
    el(
      `td.${alignment(column)}`,
      { "data-field": column.id },
      column.id in row && content(row, column),
    ),
  );
  return el("tr", {}, el("th", { scope: "row" }, label), cells);
}

function definitions(columns) {
  const entries = columns
    .filter(({ definition }) => definition)
    .map(({ id, label, group, definition, value }) =>
      el(
        "div",
        {},
        el("dt", {}, group ? `${group}: ${label}` : label),
        el("dd", {}, !value && el("code", {}, id), definition),
      ),
    );
  return (
    entries.length > 0 &&
    el("details.definitions", {}, el("summary", {}, "What the columns mean"), el("dl", {}, entries))
  );
}
