// The instructor's challenges, which the browser keeps with their rounds. They hold no mail.

import { html } from "../../common/dom.js";
import { canStore } from "../../common/store.js";
import { menu } from "../controls.js";
import { labStore } from "../state.js";

/** @returns {Contest | undefined} */
export function contestInUse() {
  return labStore.get().contests[0];
}

/**
 * Stores a challenge and puts it in use. No round that was stored for it is lost.
 * @param {Contest} contest
 */
export function keepContest(contest) {
  const { contests } = labStore.get();
  const known = contests.find(({ key }) => key === contest.key);
  const ledger = allRounds(known?.ledger ?? "", contest.ledger);
  const kept = { ...known, ...contest, ledger, added: (known ?? contest).added };
  labStore.update({ contests: [kept, ...contests.filter((other) => other !== known)] });
}

/**
 * Two records of one challenge start alike, and either may have gone on without the other.
 * @param {string} stored
 * @param {string} opened
 */
function allRounds(stored, opened) {
  const [own, other] = [stored, opened].map((text) => text.split("\n").filter(Boolean));
  const isKnown = (/** @type {string} */ round) =>
    own.includes(round) && own.splice(own.indexOf(round), 1);
  return stored + other.flatMap((round) => (isKnown(round) ? [] : `${round}\n`)).join("");
}

export function forgetContest() {
  labStore.update({ contests: labStore.get().contests.slice(1) });
}

export function contestMenu() {
  const { contests } = labStore.get();
  /** @type {[string, string][]} */
  const offers = contests.map(({ added }, place) => [String(place), `From ${added}`]);
  const choose = (/** @type {string} */ place) => keepContest(contests[Number(place)]);
  return (
    contests.length > 1 &&
    html("div", { class: "fields" }, menu("contest", "Challenge", offers, "0", choose))
  );
}

export function storageWarning() {
  const words = "This browser lets the lab keep nothing. Save instructor.zip after every round.";
  return !canStore() && html("p", { class: "note warning" }, words);
}
