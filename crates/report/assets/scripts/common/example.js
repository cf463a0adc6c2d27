// A training row beside a new mail, or beside its own copy.

import { html } from "./dom.js";

/** @param {Example} example */
export function exampleRows({ cell, rows }) {
  const entry = (/** @type {string} */ name, /** @type {Child} */ value) => [
    html("dt", name),
    html("dd", html("bdi", value)),
  ];
  const card = (/** @type {ExampleRow} */ { label, value, text }) =>
    html(
      "li",
      { class: "mail" },
      html("b", label === null ? "Just arrived" : "In training"),
      html(
        "dl",
        entry("label", label ?? "?"),
        entry(cell, html("mark", value || "(empty)")),
        entry("text", text),
      ),
    );
  return html("ul", { class: "columns example" }, rows.map(card));
}
