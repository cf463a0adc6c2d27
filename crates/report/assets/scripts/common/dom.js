// The only way that the pages make elements. A string always becomes text, never markup.

/** @typedef {Record<string, Child | Child[] | true>} Slots */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes Names that start with `--` are style variables.
 * @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--") && element instanceof HTMLElement) {
      element.style.setProperty(name, String(value));
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, children);
  return element;
}

/** @param {Child[]} children */
function withoutAbsent(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Replaces an element's content. A control that had the focus passes it to the new one of its id.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const focused = document.activeElement;
  element.replaceChildren(...withoutAbsent(children));
  if (focused?.id && !focused.isConnected)
    document.getElementById(focused.id)?.focus({ preventScroll: true });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the template has no #${id}`);
  return element;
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
      slot.replaceWith(...withoutAbsent(/** @type {Child[]} */ ([value].flat())));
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
 * @param {() => void} onPress
 * @param {Child[]} children
 */
export function button(attributes, onPress, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onPress);
  return element;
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
 * @param {string[]} headings
 * @param {Child[][]} rows The first cell of each names it.
 */
export function table(headings, rows) {
  const head = headings.map((heading) => html("th", { scope: "col" }, heading));
  const body = rows.map(([name, ...cells]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      ...cells.map((cell) => html("td", {}, cell)),
    ),
  );
  const parts = [html("thead", {}, html("tr", {}, ...head)), html("tbody", {}, ...body)];
  return scroller(headings.join(", "), html("table", { class: "figures" }, ...parts));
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
