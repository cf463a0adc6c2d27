// The only way that the pages make elements. A string always becomes text, never markup.

import { count } from "./figures.js";

/** @typedef {Record<string, Child | true>} Slots */
/** @typedef {[Attributes, ...Child[]] | Child[]} Furnishings An element's attributes, if it has any, and its content. */

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Attributes} attributes A function listens for the event that its name gives, as `onclick`
 *   does. Names that start with `--` are style variables.
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.replace("on", ""), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (typeof value === "boolean" && !name.startsWith("aria-"))
      element.toggleAttribute(name, value);
    else element.setAttribute(name, String(value));
  }
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Furnishings} parts
 */
function furnish(element, parts) {
  const hasAttributes = parts[0]?.constructor === Object;
  if (hasAttributes) setAttributes(element, /** @type {Attributes} */ (parts.shift()));
  fill(element, /** @type {Child} */ (parts));
  return element;
}

/**
 * @param {unknown} content
 * @returns {any[]}
 */
function nodesIn(content) {
  const written = (/** @type {unknown} */ child) =>
    typeof child === "number" ? count(child) : child;
  return [content].flat(Infinity).map(written).filter(Boolean);
}

/**
 * Replaces an element's content. A control that had the focus passes it to the new one of its id.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  element.replaceChildren(...nodesIn(children));
  if (focused?.id && !focused.isConnected)
    document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Furnishings} parts
 */
export function html(tag, ...parts) {
  return furnish(document.createElement(tag), parts);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Furnishings} parts
 */
export function svg(tag, ...parts) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the template has no #${id}`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} scope
 */
export function allOf(selector, scope = document) {
  return /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(selector)]);
}

/**
 * Replaces the content of the template's element that has this id.
 * @param {string} id
 * @param {Child[]} children
 */
export function fillById(id, ...children) {
  fill(byId(id), children);
}

/**
 * Completes a part of the page's template, once. Each value takes the place of the `<slot>`s of its
 * name. An element with `data-if` stays only if the value that it names is true or not empty, and
 * one with `data-unless` only if it is not.
 * @param {ParentNode} part
 * @param {Slots} values
 */
export function fillSlots(part, values) {
  for (const [name, value] of Object.entries(values)) {
    const unmet = value ? "data-unless" : "data-if";
    for (const element of part.querySelectorAll(`[${unmet}=${name}]`)) element.remove();
    for (const slot of part.querySelectorAll(`slot[name=${name}]`)) {
      slot.replaceWith(...nodesIn(value));
    }
  }
}

/**
 * A completed copy of a `<template>`, for what is drawn more than once.
 * @param {string} id
 * @param {Slots} values
 */
export function fromTemplate(id, values) {
  const copy = document.importNode(/** @type {HTMLTemplateElement} */ (byId(id)).content, true);
  fillSlots(copy, values);
  return copy;
}

/**
 * @param {Attributes} attributes
 * @param {() => void} onclick
 * @param {Child[]} children
 */
export function button(attributes, onclick, ...children) {
  return html("button", { type: "button", onclick, ...attributes }, children);
}

/**
 * A box that scrolls sideways on a narrow screen, by keyboard too.
 * @param {string} name
 * @param {Node} content
 */
export function scroller(name, content) {
  const box = html(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": name },
    content,
  );
  const check = () => box.classList.toggle("overflowing", box.scrollWidth > box.clientWidth + 1);
  new ResizeObserver(() => requestAnimationFrame(check)).observe(box);
  return box;
}

/**
 * @param {Attributes} attributes
 * @param {Child} headings The cells of the top row.
 * @param {Child[]} rows The cells of each other row.
 */
export function tableOfCells(attributes, headings, rows) {
  const body = rows.map((cells) => html("tr", cells));
  return html("table", attributes, html("thead", html("tr", headings)), html("tbody", body));
}

/**
 * A list among the headings, or in a row, stands for several cells.
 * @param {(string | string[])[]} headings
 * @param {Child[][]} rows The first cell of each names it.
 */
export function table(headings, rows) {
  const head = headings.flat().map((heading) => html("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...cells]) => [
    html("th", { scope: "row" }, name),
    cells.flat().map((cell) => html("td", cell)),
  ]);
  return scroller(headings.flat().join(", "), tableOfCells({ class: "figures" }, head, body));
}

/** @param {Child[]} content */
export function panel(...content) {
  return html("div", { class: "panel" }, content);
}

/**
 * A sentence or two in small type.
 * @param {Child} text
 */
export function aside(text) {
  return html("p", { class: "small" }, text);
}

/**
 * Some mail, or words about it, kept from reaching the page around it.
 * @param {Child} text
 */
export function mailText(text) {
  return html("p", { class: "text" }, text);
}

/**
 * @param {string} label
 * @param {string | null} positive
 */
export function chip(label, positive) {
  return html("bdi", { class: label === positive ? "chip positive" : "chip" }, label);
}

/**
 * Scrolls down, if need be, until `element` has the lowest third of the screen.
 * @param {Element} element
 */
export function bringIntoView(element) {
  const { top } = element.getBoundingClientRect();
  const room = innerHeight / 3;
  if (top > innerHeight - room) scrollBy(0, top - (innerHeight - room));
}

export function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}
