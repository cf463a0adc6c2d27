// The reference behind the pipeline: each experiment, and near copies to look at.

import { pager } from "../common/cases.js";
import { byId, chip, fillById, fromTemplate, html } from "../common/dom.js";
import { experimentList } from "../common/experiments.js";
import { percent, several } from "../common/figures.js";
import { splitChooser } from "../common/pictures.js";
import { litText } from "./mail.js";
import { store } from "./state.js";

/** @param {Lesson} lesson */
export function tellStories({ leaks: { leaks }, twins, positive, split_pictures }) {
  const [random, separated] = split_pictures;
  fillById(
    "families",
    splitChooser([
      ["Split at random", random],
      ["Keep each family on one side", separated],
    ]),
  );
  byId("experiment-list").replaceWith(experimentList(leaks));
  store.view(["twinsPage"], ({ twinsPage }) => {
    const onTurn = (/** @type {number} */ page) => store.update({ twinsPage: page });
    fillById("twins", twinBrowser({ id: "twins", page: twinsPage, onTurn }, twins, positive));
  });
}

/**
 * @param {import("../common/cases.js").Paging} paging
 * @param {Twins[]} pairs
 * @param {string} positive
 */
function twinBrowser(paging, pairs, positive) {
  if (pairs.length === 0) return html("p", "A random split of this mail parted no near copies.");
  const { training, test, shared_words, similarity } = pairs[paging.page];
  const card = (/** @type {string} */ side, /** @type {Twin} */ twin) =>
    fromTemplate("twin-template", {
      side,
      label: chip(twin.label, positive),
      unshared: twin.words - shared_words,
      size: several(twin.words, "word"),
      text: twin.text !== null && litText(twin.text, new Set(twin.own_words)),
    });
  return pager(paging, pairs.length, {
    heading: fromTemplate("twins-heading-template", { isRedacted: test.text === null }),
    position: `${percent(similarity)} alike · pair ${paging.page + 1} of ${pairs.length}`,
    content: html(
      "div",
      { class: "columns" },
      card("In training", training),
      card("In the test mail", test),
    ),
  });
}
