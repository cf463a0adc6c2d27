// The texts that are taken out of every message.

import { html } from "../common/dom.js";
import { form, redrawingButton, textField } from "./controls.js";
import { labData, redraw } from "./state.js";

/** @param {Settings} settings */
export function textsRemoved({ remove }) {
  return Array.isArray(remove) ? remove : [];
}

/**
 * @param {string} id
 * @param {Settings} settings
 */
export function removalForm(id, settings) {
  const { input, field } = textField(labData.controls.remove, {
    id: `${id}-text`,
    required: true,
    placeholder: "Type or paste it",
  });
  return form(field, { id: `${id}-remove` }, "Remove it from every message", () => {
    const text = input.value.trim();
    if (text) settings.remove = [...new Set([...textsRemoved(settings), text])];
    redraw();
  });
}

/**
 * @param {string} id
 * @param {Settings} settings
 */
export function removedTexts(id, settings) {
  const texts = textsRemoved(settings);
  const row = (/** @type {string} */ text, /** @type {number} */ place) =>
    html(
      "li",
      html("span", "Removed: ", html("bdi", `“${text}”`)),
      redrawingButton(
        { id: `${id}-restore-${place}`, class: "quiet" },
        () => (settings.remove = texts.toSpliced(place, 1)),
        "Put it back",
      ),
    );
  return texts.length > 0 && html("ul", { class: "items" }, texts.map(row));
}
