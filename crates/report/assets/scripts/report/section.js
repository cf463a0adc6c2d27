import { html } from "../common/dom.js";

/**
 * @param {string} title
 * @param {Child} lead
 * @param {Child[]} content
 */
export function section(title, lead, ...content) {
  return html(
    "section",
    {},
    html("h2", {}, title),
    lead && html("p", {}, lead),
    html("div", { class: "panel" }, ...content),
  );
}

/** @param {string} text A hint that makes no sense on paper. */
export function onScreen(text) {
  return html("span", { class: "on-screen" }, text);
}
