// The reference behind the pipeline: each experiment, and near copies to look at.

import { pager } from "../common/cases.js";
import { byId, chip, fill, html } from "../common/dom.js";
import { experimentList } from "../common/experiments.js";
import { count, percent, several } from "../common/figures.js";
import { litText, mailCard } from "./mail.js";

/** @import { LessonStore } from "./state.js" */

/**
 * @param {LessonStore} store
 * @param {Lesson} lesson
 */
export function tellStories(store, { leaks: { leaks }, twins, positive }) {
  byId("experiment-list").replaceWith(...experimentList(leaks));
  store.view(["twinsPage"], ({ twinsPage }) => {
    const onTurn = (/** @type {number} */ page) => store.update({ twinsPage: page });
    fill(byId("twins"), [twinBrowser({ id: "twins", page: twinsPage, onTurn }, twins, positive)]);
  });
}

/**
 * @param {import("../common/cases.js").Paging} paging
 * @param {Twins[]} pairs
 * @param {string} positive
 */
function twinBrowser(paging, pairs, positive) {
  if (pairs.length === 0)
    return html("p", {}, "A random split of this mail parted no near copies.");
  const { training, test, shared_words, similarity } = pairs[paging.page];
  const card = (/** @type {string} */ side, /** @type {Twin} */ twin) => {
    const own = `${count(twin.words - shared_words)} of its ${several(twin.words, "word")} not in the other`;
    const about = [html("b", {}, side), chip(twin.label, positive), html("span", {}, own)];
    return mailCard(about, twin.text !== null && litText(twin.text, new Set(twin.own_words)));
  };
  const lit =
    test.text === null
      ? [" (text redacted)"]
      : [", with ", html("mark", {}, "differences"), " lit"];
  return pager(paging, pairs.length, {
    heading: html("h3", {}, "Parted by a random split", ...lit),
    position: `${percent(similarity)} alike · pair ${paging.page + 1} of ${pairs.length}`,
    content: html(
      "div",
      { class: "columns" },
      card("In training", training),
      card("In the test set", test),
    ),
  });
}
