// Hands a file to the browser, to save or to open.

import { button, html } from "../common/dom.js";

const MS_TO_START_SAVING = 60_000;

/** @typedef {{name: string, bytes: ArrayBuffer | string}} Savable */

/** @param {Savable} file */
export function save({ name, bytes }) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MS_TO_START_SAVING);
}

/**
 * @param {Attributes} attributes
 * @param {Savable} file
 * @param {string} [words]
 */
export function saveButton(attributes, file, words = `Save ${file.name}`) {
  return button(attributes, () => save(file), words);
}

/**
 * Opens a page that the engine wrote, in a tab of its own.
 * @param {string} id
 * @param {ArrayBuffer | string} page
 * @param {string} words
 * @param {string} [hash]
 */
export function pageButton(id, page, words, hash = "") {
  const show = () => {
    const href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    html("a", { href: href + hash, target: "_blank", rel: "opener" }).click();
  };
  return button({ id, class: "primary" }, show, words);
}

/** @param {Savable} file */
export function savedNote({ name }) {
  return html(
    "p",
    { class: "note saved", role: "status" },
    "Look for ",
    html("b", name),
    " in your downloads.",
  );
}
