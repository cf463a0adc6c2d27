// The lab's controls. Each has an id, so that it keeps the focus when its step is drawn again.

import { button, html } from "../common/dom.js";
import { labData, redraw } from "./state.js";

/** @typedef {[value: string, text: string][]} Offers */

/** @param {() => void} change */
const thenRedraw = (change) => () => {
  change();
  redraw();
};

/**
 * @param {string} id
 * @param {string} name
 * @param {Offers} offers
 * @param {unknown} chosen
 * @param {(value: string) => void} onChoose
 */
export function menu(id, name, offers, chosen, onChoose) {
  const options = offers.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  const select = html(
    "select",
    { id, onchange: thenRedraw(() => onChoose(select.value)) },
    options,
  );
  return html("label", { class: "field" }, name, select);
}

/**
 * A menu that changes the setting of this name.
 * @param {Settings} settings
 * @param {string} name
 * @param {Offers} offers
 * @param {string} [id]
 */
export function settingMenu(settings, name, offers, id = name) {
  return menu(
    id,
    labData.controls[name],
    offers,
    settings[name],
    (value) => (settings[name] = value),
  );
}

/**
 * A tick box for the setting of this name.
 * @param {Settings} settings
 * @param {string} name
 * @param {string | true} whenOn
 */
export function settingBox(settings, name, whenOn = true) {
  return tickBox(
    name,
    labData.controls[name],
    !!settings[name],
    (isOn) => (settings[name] = isOn && whenOn),
  );
}

/**
 * @param {string} id
 * @param {Child} name
 * @param {boolean} checked
 * @param {(isOn: boolean) => void} onChange
 */
export function tickBox(id, name, checked, onChange) {
  const box = html("input", {
    type: "checkbox",
    id,
    checked,
    onchange: thenRedraw(() => onChange(box.checked)),
  });
  return html("label", { class: "tick" }, box, html("span", name));
}

/**
 * A button after which the step is drawn again.
 * @param {Attributes} attributes
 * @param {() => void} change
 * @param {Child[]} children
 */
export function redrawingButton(attributes, change, ...children) {
  return button(attributes, thenRedraw(change), children);
}

/**
 * Fields and a button, which Enter presses too.
 * @param {Child} fields
 * @param {Attributes} attributes The button's.
 * @param {string} words
 * @param {() => void} onSubmit
 */
export function form(fields, attributes, words, onSubmit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return html("form", { class: "fields row", onsubmit }, fields, html("button", attributes, words));
}

/**
 * Neither the browser's history of forms nor its spelling service gets what is typed, which may be mail.
 * @param {string} name
 * @param {Attributes} attributes
 */
export function textField(name, attributes) {
  const input = html("input", {
    type: "text",
    autocomplete: "off",
    spellcheck: "false",
    ...attributes,
  });
  return { input, field: html("label", { class: "field" }, name, input) };
}

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * It stays open when its step is drawn again.
 * @param {string} id
 * @param {string} summary
 * @param {Child[]} content
 */
export function foldOut(id, summary, ...content) {
  const ontoggle = () => (details.open ? unfolded.add(id) : unfolded.delete(id));
  const details = html(
    "details",
    { class: "fold", open: unfolded.has(id), ontoggle },
    html("summary", { id }, summary),
    content,
  );
  return details;
}

/** @param {Child[]} fields */
export function fieldRow(...fields) {
  return html("div", { class: "fields row" }, fields);
}

/** @param {Child[]} buttons */
export function actions(...buttons) {
  return html("p", { class: "actions" }, buttons);
}
