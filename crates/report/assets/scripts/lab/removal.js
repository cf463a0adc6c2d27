// The texts that are taken out of every message.

import { html } from "../common/dom.js";
import { redrawingButton, form, textField } from "./controls.js";
import { labData, redraw } from "./state.js";

/** @param {Settings} settings */
export function textsRemoved({ remove }) {
  return Array.isArray(remove) ? remove : [];
}

/**
 * @param {string} id
 * @param {(text: string) => void} onRemove
 */
export function removalForm(id, onRemove) {
  const { input, field } = textField(labData.controls.remove, {
    id: `${id}-text`,
    required: true,
    placeholder: "Type or paste it",
  });
  return form([field], { id: `${id}-remove` }, "Remove it from every message", () => {
    if (input.value.trim()) onRemove(input.value.trim());
    redraw();
  });
}

/**
 * @param {string} id
 * @param {Settings} settings
 * @param {(rest: string[], restored: string) => void} onRestore
 */
export function removedTexts(id, settings, onRestore) {
  const texts = textsRemoved(settings);
  const row = (/** @type {string} */ text, /** @type {number} */ place) =>
    html(
      "li",
      {},
      html("span", {}, "Removed: ", html("bdi", {}, `“${text}”`)),
      redrawingButton(
        { id: `${id}-restore-${place}`, class: "quiet" },
        () => onRestore(texts.toSpliced(place, 1), text),
        "Put it back",
      ),
    );
  return texts.length > 0 && html("ul", { class: "items" }, ...texts.map(row));
}
