// What the command would be given, and what it would say.

import { html, scroller } from "../common/dom.js";
import { warning } from "../report/scores.js";

/** @param {{commands: string[]}[]} replies In the order in which they were needed. */
export function commandsOf(...replies) {
  const lines = replies.flatMap(({ commands }) => commands);
  const heading = html("p", { class: "small" }, "The same at a terminal");
  return (
    lines.length > 0 &&
    html("div", { class: "commands" }, heading, html("pre", {}, lines.join("\n")))
  );
}

/** @param {{warnings: string[]}} reply */
export function inputWarnings({ warnings }) {
  return warnings.map(warning);
}

/** @param {TerminalView} view */
export function terminalView(view) {
  const block = (/** @type {TerminalView[number]} */ own) => {
    if (!("rows" in own)) {
      const style = `is-${own.tone}${own.is_indented ? " indented" : ""}`;
      return html(
        "p",
        { class: style },
        own.lead && html("b", {}, `${own.lead} `),
        html("bdi", {}, own.text),
      );
    }
    const rows = own.rows.map(({ tone, cells }) =>
      html("tr", { class: `is-${tone}` }, ...cells.map((cell) => html("td", {}, cell))),
    );
    return scroller("Table", html("table", { class: "figures" }, html("tbody", {}, ...rows)));
  };
  return html("div", { class: "view" }, ...view.map(block));
}
