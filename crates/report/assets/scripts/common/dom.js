// The only way that the pages make elements. A string always becomes text, never markup.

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

/**
 * Replaces an element's content. A control that had the focus passes it to the new one of its id.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  const focused = document.activeElement;
  element.replaceChildren(fragment);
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
