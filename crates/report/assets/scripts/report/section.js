import { html, panel } from "../common/dom.js";

/**
 * @param {string} title
 * @param {Child} lead
 * @param {Child[]} content
 */
export function section(title, lead, ...content) {
  return html("section", html("h2", title), lead && html("p", lead), panel(content));
}

/**
 * @param {{kind: string, code: string, message: string}} finding
 * @param {string} title
 * @param {Child[]} content
 */
export function findingPanel({ kind, code, message }, title, ...content) {
  const heading = html("h2", `${title} `, html("code", code));
  return html(
    "section",
    { class: `panel finding is-${kind}` },
    heading,
    html("p", message),
    content,
  );
}

/**
 * @param {string} lead
 * @param {string} text
 */
export function withLead(lead, text) {
  return html("p", html("b", `${lead} `), text);
}
