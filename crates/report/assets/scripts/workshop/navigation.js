// The way round the lesson, and the learner's place in it.

import { allOf, byId, fillById, html } from "../common/dom.js";
import { store } from "./state.js";

const SECTIONS = allOf("main > section");

function sectionInView() {
  const isReached = (/** @type {Element} */ section) =>
    section.getBoundingClientRect().top < innerHeight / 2;
  return SECTIONS.findLast(isReached) ?? SECTIONS[0];
}

/** Lists the chapters in the opening, and in a menu at the top that names the one in view. */
export function listChapters() {
  const titleOf = (/** @type {Element} */ section) =>
    section.querySelector("h2")?.textContent ?? "Start";
  const nameOf = (/** @type {HTMLElement} */ section) =>
    chapters.includes(section)
      ? `${SECTIONS.indexOf(section)}. ${titleOf(section)}`
      : titleOf(section);
  const links = (/** @type {HTMLElement[]} */ sections, /** @type {typeof nameOf} */ textOf) =>
    sections.map((section) => html("li", html("a", { href: `#${section.id}` }, textOf(section))));
  const chapters = allOf(".chapter");
  fillById("contents", links(chapters, titleOf));

  const [current, list] = [html("summary"), html("ol", links(SECTIONS, nameOf))];
  const menu = html("details", current, list);
  addEventListener("click", ({ target }) => target === current || (menu.open = false));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    current.focus();
  });
  fillById("chapters", menu);
  byId("chapters").hidden = false;
  const nameCurrent = () => (current.textContent = nameOf(sectionInView()));
  addEventListener("scroll", nameCurrent);
  nameCurrent();
}

/** Call it once the page is drawn. */
export function keepPlace() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const followedLink = location.hash !== "" && arrival?.type === "navigate";
  const { place } = store.get();
  if (place && !followedLink) scrollBy(0, byId(place.id).getBoundingClientRect().top + place.past);
  let noted = scrollY;
  const note = () => {
    // An idle tab must not take the place of one that was worked in.
    if (scrollY === noted) return;
    noted = scrollY;
    const section = sectionInView();
    store.update({ place: { id: section.id, past: -section.getBoundingClientRect().top } });
  };
  addEventListener("pagehide", note);
  // A phone may drop a hidden page without any further event.
  document.addEventListener("visibilitychange", () => document.hidden && note());
}
