// The instructor's challenges, which the browser keeps with their rounds.

import { canStore } from "../../common/store.js";
import { warning } from "../../report/scores.js";
import { actions, fieldRow, menu } from "../controls.js";
import { pageButton, saveButton } from "../saving.js";
import { labStore } from "../state.js";
import { uploadOf } from "../uploads.js";

/** Where each part is in a challenge's folder. */
const CONTEST_FILES = /** @type {const} */ ([
  ["key", "instructor/challenge.json"],
  ["answers", "instructor/sealed.csv"],
  ["ledger", "instructor/gradings.jsonl"],
]);

/** @type {WeakMap<Contest, Item>} */
const contestFolders = new WeakMap();
/** Each tab has its own, so that a button acts on the challenge that is shown. */
let keyInUse = "";

/**
 * @param {Reply} reply
 * @param {string} name
 */
export function fileIn({ files }, name) {
  return files.find((file) => file.name === name);
}

/**
 * @param {Reply} reply Of making, opening, grading or amending a challenge.
 * @returns {Contest}
 */
export function contestIn(reply) {
  const [key, answers, ledger] = CONTEST_FILES.map(([, name]) =>
    new TextDecoder().decode(fileIn(reply, name)?.bytes),
  );

  return { key, answers, ledger, added: new Date().toLocaleString("en-GB") };
}

/** @param {Contest} contest */
export function contestFolder(contest) {
  const files = CONTEST_FILES.map(([part, name]) => ({
    name: `contest/${name}`,
    bytes: contest[part],
  }));
  const folder = contestFolders.get(contest) ?? { upload: uploadOf(files), path: "contest" };
  contestFolders.set(contest, folder);
  return folder;
}

/**
 * With no files, it only shows the challenge as it stands.
 * @param {Contest} contest
 * @param {Item[]} chosen
 * @returns {LabRequest}
 */
export function grading(contest, chosen) {
  const claims = chosen.find(({ path }) => /^claims\b/i.test(path));
  const files = chosen.filter((item) => item !== claims);
  const settings = { round: String(contest.round ?? "") };
  return { job: "grade", challenge: contestFolder(contest), files, claims, settings };
}

/** @param {string} text */
export function pastedChat(text) {
  return { upload: uploadOf([{ name: "chat.txt", bytes: text }]), path: "chat.txt" };
}

/** @param {Reply<"graded">} reply */
export function revealButtons(reply) {
  const page = /** @type {NamedFile} */ (fileIn(reply, "results.html"));
  return actions(
    pageButton("reveal", page.bytes, "Show the reveal in a new tab"),
    saveButton({ id: "reveal-save" }, page),
  );
}

/** @returns {Contest | undefined} */
export function contestInUse() {
  const { contests } = labStore.get();
  const contest = contests.find(({ key }) => key === keyInUse) ?? contests[0];
  keyInUse = contest?.key;
  return contest;
}

/**
 * Stores a challenge and puts it in use. No grading that was stored for it is lost.
 * @param {Contest} contest
 */
export function keepContest(contest) {
  const { contests } = labStore.get();
  const known = contests.find(({ key }) => key === contest.key);
  const ledger = allGradings(known?.ledger ?? "", contest.ledger);
  const kept = { ...contest, ledger, added: (known ?? contest).added };
  keyInUse = contest.key;
  labStore.update({ contests: [kept, ...contests.filter((other) => other !== known)] });
}

/**
 * Two ledgers of one challenge start alike, and either may have gone on without the other.
 * @param {string} stored
 * @param {string} opened
 */
function allGradings(stored, opened) {
  const [own, other] = [stored, opened].map((text) => text.split("\n").filter(Boolean));
  const isKnown = (/** @type {string} */ line) =>
    own.includes(line) && own.splice(own.indexOf(line), 1);
  return stored + other.flatMap((line) => (isKnown(line) ? [] : `${line}\n`)).join("");
}

/** @param {Contest} contest */
export function forgetContest(contest) {
  labStore.update({ contests: labStore.get().contests.filter(({ key }) => key !== contest.key) });
}

/** The choice among several challenges, and a warning if none can be kept. */
export function contestChoice() {
  const { contests } = labStore.get();
  /** @type {[string, string][]} */
  const offers = contests.map(({ added }, place) => [String(place), `From ${added}`]);
  const shown = String(contests.findIndex(({ key }) => key === keyInUse));
  const choose = (/** @type {string} */ place) => (keyInUse = contests[Number(place)].key);

  return [
    !canStore() &&
      warning("This browser lets the lab keep nothing. Save instructor.zip after every round."),
    contests.length > 1 && fieldRow(menu("contest", "Challenge", offers, shown, choose)),
  ];
}
