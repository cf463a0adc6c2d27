import { pager } from "../common/cases.js";
import { byId, chip, fill, html } from "../common/dom.js";
import { count, percent, points, several } from "../common/figures.js";
import { gapLine, gapVerdict } from "../common/gap.js";
import { ticksBelow } from "../common/plot.js";
import { multipleChoice } from "./guess.js";
import { litText, mailCard } from "./mail.js";

const LEAKS_OFFERED = 4;

/** @param {Lesson} lesson */
export function subtleLeaks({ leaks: { leaks }, twins, positive }) {
  const ran = leaks.filter((leak) => !leak.skipped);
  askAboutLeaks(ran);
  const floor = ticksBelow([1, ...ran.flatMap((leak) => [leak.honest, leak.leaky])])[0];
  const ordered = [...ran]
    .sort((a, b) => b.gap - a.gap)
    .concat(leaks.filter((leak) => leak.skipped));
  fill(
    byId("experiments"),
    ordered.map((leak) => experimentRow(leak, floor)),
  );
  fill(byId("twins"), [twinBrowser(twins, positive)]);
}

/** @param {Experiment[]} ran */
function askAboutLeaks(ran) {
  // Chapter 2 has given the plainest leak away.
  const offered = ran.filter((leak) => leak.name !== "training-data").slice(0, LEAKS_OFFERED);
  const worst = [...offered].sort((a, b) => b.gap - a.gap)[0];
  if (!worst) {
    const choices = [{ text: "Show me", right: true }];
    multipleChoice(byId("leaks-guess"), choices, [
      "This corpus is too small to price the subtle ones.",
    ]);
    return;
  }
  const choices = offered.map((leak) => ({ text: leak.title, right: leak.gap === worst.gap }));
  multipleChoice(byId("leaks-guess"), choices, [
    `On this corpus it is “${worst.title}”: ${points(worst.gap)} points of ${worst.measure}`,
    `${worst.exceeds_noise ? "" : ", though that is within noise"}. ${worst.why}`,
  ]);
}

/**
 * @param {Experiment} leak
 * @param {number} floor
 */
function experimentRow(leak, floor) {
  const name = html(
    "span",
    { class: "name" },
    leak.title,
    !leak.skipped && html("small", {}, leak.measure),
  );
  const result = leak.skipped
    ? [html("span", { class: "skipped" }, `Cannot run here: ${leak.skipped}.`)]
    : gapLine(leak, floor);
  const part = (/** @type {string} */ title, /** @type {string} */ text) =>
    html("div", {}, html("dt", {}, title), html("dd", {}, text));
  const measured = () =>
    `${points(leak.gap)} points over ${several(leak.repeats, "repeat")}, with noise of ` +
    `±${(100 * leak.noise).toFixed(1)}: ${gapVerdict(leak)}. ${leak.notes.join(" ")}`;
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
    { class: "experiment" },
    html("summary", { class: "gap-row" }, name, ...result),
    story,
  );
}

/**
 * @param {Twins[]} pairs
 * @param {string} positive
 */
function twinBrowser(pairs, positive) {
  if (pairs.length === 0)
    return html("p", {}, "A random split of this corpus separated no near copies.");
  const card = (
    /** @type {string} */ side,
    /** @type {Twin} */ twin,
    /** @type {number} */ shared,
  ) => {
    const own = `${count(twin.words - shared)} of its ${several(twin.words, "word")} not in the other`;
    const about = [html("b", {}, side), chip(twin.label, positive), html("span", {}, own)];
    return mailCard(about, twin.text !== null && litText(twin.text, new Set(twin.own_words)));
  };
  const draw = (/** @type {number} */ page) => {
    const { training, test, shared_words, similarity } = pairs[page];
    const cards = [
      card("In training", training, shared_words),
      card("In the test set", test, shared_words),
    ];
    return {
      position: `${percent(similarity)} alike · pair ${page + 1} of ${pairs.length}`,
      content: [html("div", { class: "columns" }, ...cards)],
    };
  };
  const lit =
    pairs[0].test.text === null
      ? [" (text redacted)"]
      : [", with ", html("mark", {}, "differences"), " lit"];
  return pager(pairs.length, draw, html("h3", {}, "Parted by a random split", ...lit));
}
