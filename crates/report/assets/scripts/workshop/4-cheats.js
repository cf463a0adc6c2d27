import { byId, fill, html, slider } from "../common/dom.js";
import { percent, ratio } from "../common/figures.js";
import { dots, meter } from "../common/plot.js";
import { multipleChoice } from "./guess.js";

const INBOX = 100;
const SPAM_IN_QUESTION = 3;

/** Spam comes first in the inbox, and a cheat flags the first `flags` messages. */
const CHEATS = [
  { name: "Say no to everything", wins: "Accuracy", flags: 0 },
  { name: "Flag everything", wins: "Recall", flags: INBOX },
  { name: "Flag one sure spam", wins: "Precision", flags: 1 },
];

/** @param {Lesson} lesson */
export function cheatAMeasure({ held_out: report }) {
  const right = INBOX - SPAM_IN_QUESTION;
  const choices = [0, SPAM_IN_QUESTION, INBOX / 2, right].map((score) => ({
    text: `${score}%`,
    right: score === right,
  }));
  multipleChoice(byId("cheats-guess"), choices, [
    `It is right about all ${right} real messages, so it scores ${right}% and catches nothing. ` +
      "Here are three ways to a fine number without a filter.",
  ]);

  slider("rarity", (spam) => {
    fill(
      byId("cheat-cards"),
      CHEATS.map((cheat) => cheatCard(cheat, spam)),
    );
    byId("restated").textContent = restated(report, spam / INBOX);
    byId("rarity-flag").textContent = String(spam / INBOX);
    return String(spam);
  });

  const pair = { precision: 0, recall: 0 };
  for (const name of /** @type {const} */ (["precision", "recall"])) {
    slider(`mean-${name}`, (value) => {
      pair[name] = value / 100;
      const { precision, recall } = pair;
      fill(byId("means"), [
        meter("Plain average", (precision + recall) / 2, {
          meaning: "(precision + recall) ÷ 2",
          style: "leaky",
        }),
        meter("F1", ratio(2 * precision * recall, precision + recall) ?? 0, {
          meaning: "2 × precision × recall ÷ (precision + recall)",
        }),
      ]);
      return `${value}%`;
    });
  }
}

/**
 * @param {typeof CHEATS[number]} cheat
 * @param {number} spam
 */
function cheatCard({ name, wins, flags }, spam) {
  const hits = Math.min(flags, spam);
  const [alarms, misses] = [flags - hits, spam - hits];
  const measures = {
    Accuracy: (INBOX - alarms - misses) / INBOX,
    Precision: ratio(hits, flags),
    Recall: hits / spam,
    F1: (2 * hits) / (2 * hits + alarms + misses),
  };
  const marks = Array.from(
    { length: INBOX },
    (_, place) => `${place < spam ? "positive" : "negative"} ${place < flags ? "flagged" : ""}`,
  );
  const meters = Object.entries(measures).map(([measure, share]) =>
    meter(measure, share, { style: measure === wins ? "leaky boast" : "" }),
  );
  return html(
    "div",
    {},
    html("h3", {}, name),
    dots(`${flags} of ${INBOX} messages flagged`, marks),
    html("div", { class: "meters" }, ...meters),
  );
}

/**
 * What the real filter's precision would be, with the same recall and specificity.
 * @param {ScoreReport} report
 * @param {number} prevalence
 */
function restated({ recall, specificity, precision, positive }, prevalence) {
  const caught = prevalence * (recall ?? 0);
  const would = ratio(caught, caught + (1 - prevalence) * (1 - (specificity ?? 1)));
  return (
    `Rarity moves honest scores too. This page's filter has a precision of ${percent(precision)} ` +
    `on its corpus. With ${Math.round(prevalence * INBOX)} “${positive}” in ${INBOX}, the very ` +
    `same filter would have ${percent(would)}.`
  );
}
