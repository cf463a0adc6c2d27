// The way round the lesson, and the learner's place in it.

import { byId, fill, html } from "../common/dom.js";

/** @import { LessonStore } from "./state.js" */

const SECTIONS = [...document.querySelectorAll("main > section")];

function sectionInView() {
  const isReached = (/** @type {Element} */ section) =>
    section.getBoundingClientRect().top < innerHeight / 2;
  return SECTIONS.findLast(isReached) ?? SECTIONS[0];
}

/** Lists the chapters in the opening, and in a menu at the top that names the one in view. */
export function listChapters() {
  const titles = SECTIONS.map((section) => section.querySelector("h2")?.textContent ?? "");
  const names = titles.map((title, place) => {
    const isChapter = SECTIONS[place].classList.contains("chapter");
    return isChapter ? `${place}. ${title}` : title || "Start";
  });
  const links = (/** @type {string[]} */ texts) =>
    SECTIONS.map(({ id }, place) => html("li", {}, html("a", { href: `#${id}` }, texts[place])));
  fill(
    byId("contents"),
    links(titles).filter((_, place) => SECTIONS[place].classList.contains("chapter")),
  );

  const [current, list] = [html("summary"), html("ol", {}, ...links(names))];
  const menu = html("details", {}, current, list);
  addEventListener("click", ({ target }) => target === current || (menu.open = false));
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !menu.open) return;
    menu.open = false;
    current.focus();
  });
  fill(byId("chapters"), [menu]);
  byId("chapters").hidden = false;
  const nameCurrent = () => (current.textContent = names[SECTIONS.indexOf(sectionInView())]);
  addEventListener("scroll", nameCurrent, { passive: true });
  nameCurrent();
}

/**
 * Call it once the page is drawn.
 * @param {LessonStore} store
 */
export function keepPlace(store) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const followedLink = location.hash !== "" && arrival?.type === "navigate";
  if (!followedLink) returnToPlace(store);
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

/** @param {LessonStore} store */
function returnToPlace(store) {
  const { place } = store.get();
  if (place) scrollBy(0, byId(place.id).getBoundingClientRect().top + place.past);
}
