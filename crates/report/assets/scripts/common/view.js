// Draws what the terminal would print.

import { html, scroller } from "./dom.js";

/** @param {View} view */
export function terminalView(view) {
  const drawn = (/** @type {Block} */ block) => {
    if (block.kind === "table") {
      const rows = block.rows.map(([tone, cells]) =>
        html(
          "tr",
          { class: `is-${tone}` },
          cells.map((cell) => html("td", cell)),
        ),
      );
      return scroller("Table", html("table", { class: "figures" }, html("tbody", rows)));
    }
    if (!("text" in block)) return null;
    const lead = "lead" in block ? block.lead : "";
    const indent = (lead + block.text).startsWith(" ") ? " indented" : "";
    return html(
      "p",
      { class: `is-${block.tone}${indent}` },
      lead.trim() && html("b", `${lead.trim()} `),
      html("bdi", block.text.trim()),
    );
  };
  return html("div", { class: "view" }, view.map(drawn));
}
