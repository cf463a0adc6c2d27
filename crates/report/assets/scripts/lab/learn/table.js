// The training table, to browse and to search.

import { pager } from "../../common/cases.js";
import { chip, fill, html, tableOfCells } from "../../common/dom.js";
import { count, several } from "../../common/figures.js";
import { prose } from "../../common/glossary.js";
import { form, textField } from "../controls.js";
import { outcome } from "../outcome.js";
import { labelCounts } from "../reading.js";

const browsing = { text: "", page: 0 };

/** @param {TeamTask} task */
export function trainingTable({ training, suspects, marked: positive }) {
  const columns = suspects.filter(({ is_column }) => is_column).map(({ name }) => name);
  const results = html("div");

  const row = (/** @type {string[]} */ [label, text, ...cells]) => [
    html("td", chip(label, positive)),
    cells.map((cell, place) => html("td", { "data-name": columns[place] }, html("bdi", cell))),
    html("td", { class: "text" }, text),
  ];
  const draw = (/** @type {Reply<"rows">} */ { result: { found, labels, first, pages, rows } }) => {
    if (rows.length === 0 && browsing.page > 0) queueMicrotask(() => show({ page: 0 }));
    const head = ["label", ...columns, "text"].map((name) => html("th", { scope: "col" }, name));

    const onTurn = (/** @type {number} */ page) => show({ page });
    return pager({ id: "rows", page: browsing.page, onTurn }, pages, {
      heading: html(
        "p",
        { class: "actions counts", role: "status" },
        html("b", several(found, "row")),
        labelCounts(labels, positive),
      ),
      position: found > 0 ? `${count(first + 1)}–${count(first + rows.length)}` : "",
      content: found > 0 && tableOfCells({ class: "figures rows" }, head, rows.map(row)),
    });
  };
  const show = (/** @type {Partial<typeof browsing>} */ change) => {
    Object.assign(browsing, change);
    fill(results, outcome({ job: "rows", training, columns, ...browsing }, draw));
  };
  const search = () => show({ text: input.value, page: 0 });
  const { input, field } = textField("Search the rows", {
    id: "search",
    type: "search",
    value: browsing.text,
    oninput: search,
  });
  show({});
  return [
    prose(
      positive === "spam"
        ? "Each row is one message. Ham means not spam."
        : "Each row is one message.",
    ),
    form(field, { id: "find" }, "Search", search),
    html("div", { class: "panel table-box" }, results),
  ];
}
