// The reference behind the pipeline: each experiment, and near copies to look at.

import { pager } from "../common/cases.js";
import { byId, chip, fill, html } from "../common/dom.js";
import { count, fixed, percent, points, several } from "../common/figures.js";
import { gapLine, gapVerdict } from "../common/gap.js";
import { ticksBelow } from "../common/plot.js";
import { litText, mailCard } from "./mail.js";

/** @import { LessonStore } from "./state.js" */

/**
 * @param {LessonStore} store
 * @param {Lesson} lesson
 */
export function tellStories(store, { leaks: { leaks }, twins, positive }) {
  const scale = (/** @type {Experiment} */ { measure, scored_on }) => `${measure}, on ${scored_on}`;
  const alike = leaks.filter((leak) => scale(leak) === scale(leaks[0]));
  const others = leaks.filter((leak) => !alike.includes(leak));
  fill(byId("experiments"), [
    ...experimentGroup(
      `All measured alike, so compare them: ${scale(leaks[0])}`,
      alike,
      () => null,
    ),
    ...experimentGroup(
      "Each measured its own way: compare a row's two scores, not the rows",
      others,
      scale,
    ),
  ]);
  store.view(["twinsPage"], ({ twinsPage }) => {
    const onTurn = (/** @type {number} */ page) => store.update({ twinsPage: page });
    fill(byId("twins"), [twinBrowser({ id: "twins", page: twinsPage, onTurn }, twins, positive)]);
  });
}

/**
 * Rows on one axis.
 * @param {string} heading
 * @param {Experiment[]} leaks
 * @param {(leak: Experiment) => string | null} caption
 */
function experimentGroup(heading, leaks, caption) {
  const scores = leaks.filter((leak) => !leak.skipped).flatMap((leak) => [leak.honest, leak.leaky]);
  const ticks = ticksBelow([1, ...scores]);
  const tick = (/** @type {number} */ share, /** @type {number} */ place) =>
    html("span", { "--at": place / (ticks.length - 1) }, `${Math.round(100 * share)}%`);
  const axis = html("span", { class: "ticks" }, ...ticks.map(tick));
  return [
    html("div", { class: "gap-row group" }, html("h4", {}, heading), axis),
    ...leaks.map((leak) => experimentRow(leak, ticks[0], caption(leak))),
  ];
}

/**
 * @param {Experiment} leak
 * @param {number} floor
 * @param {string | null} caption
 */
function experimentRow(leak, floor, caption) {
  const name = html("span", { class: "name" }, leak.title, caption && html("small", {}, caption));
  const result = leak.skipped
    ? [html("span", { class: "skipped" }, `Cannot run here: ${leak.skipped}.`)]
    : gapLine(leak, floor);
  const part = (/** @type {string} */ title, /** @type {string} */ text) =>
    html("div", {}, html("dt", {}, title), html("dd", {}, text));
  const measured = () =>
    `${points(leak.leaky, leak.honest)} points over ${several(leak.repeats, "repeat")}, with noise of ` +
    `±${fixed(100 * leak.noise, 1)}: ${gapVerdict(leak)}. ${leak.notes.join(" ")}`;
  const story = html(
    "dl",
    { class: "story" },
    part("The mistake", leak.mistake),
    part("Why it misleads", leak.why),
    part("Done properly", leak.remedy),
    !leak.skipped && part("Measured", measured()),
  );
  return html(
    "details",
    { class: "experiment", id: `story-${leak.name}` },
    html("summary", { class: "gap-row" }, name, ...result),
    story,
  );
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
