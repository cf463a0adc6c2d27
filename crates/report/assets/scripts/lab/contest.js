// An instructor's files for one challenge, and grading against them.

import { actions } from "./controls.js";
import { pageButton, saveButton } from "./saving.js";
import { uploadOf } from "./uploads.js";

/** Where each part is in a challenge's folder. */
const CONTEST_FILES = /** @type {const} */ ([
  ["key", "instructor/challenge.json"],
  ["answers", "instructor/sealed.csv"],
  ["ledger", "instructor/gradings.jsonl"],
]);
const REVEAL = "results.html";

/** @type {WeakMap<Contest, Item>} */
const contestFolders = new WeakMap();

/**
 * @param {Reply} reply
 * @param {string} name
 */
function textIn({ files }, name) {
  return new TextDecoder().decode(files.find((file) => file.name === name)?.bytes);
}

/**
 * @param {Reply} reply Of making or opening a challenge.
 * @returns {Contest}
 */
export function contestIn(reply) {
  const [key, answers, ledger] = CONTEST_FILES.map(([, name]) => textIn(reply, name));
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
 * @param {Contest} contest
 * @param {Item[]} files
 * @param {Item} [claims]
 * @returns {LabRequest}
 */
export function grading(contest, files, claims) {
  return { job: "grade", challenge: contestFolder(contest), files, claims };
}

/**
 * @param {Contest} contest
 * @param {Reply<"graded">} reply
 * @returns {Required<Contest>}
 */
export function afterGrading(contest, reply) {
  const { result, commands, warnings } = reply;
  const last = { result, commands, warnings, page: textIn(reply, REVEAL) };
  return { ...contest, ledger: textIn(reply, CONTEST_FILES[2][1]), last };
}

/**
 * @param {string} id
 * @param {string} page
 */
export function revealButtons(id, page) {
  return actions(
    pageButton(id, page, "Show the reveal in a new tab"),
    saveButton({ id: `${id}-save` }, { name: REVEAL, bytes: page }),
  );
}
