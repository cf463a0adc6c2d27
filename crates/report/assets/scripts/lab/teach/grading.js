// Grades the teams' files. As with the command, every grading is a round.

import { button, fill, html } from "../../common/dom.js";
import { several } from "../../common/figures.js";
import { warning } from "../../report/scores.js";
import { chooser, itemList } from "../chooser.js";
import { afterGrading, grading, revealButtons } from "../contest.js";
import { actions, foldOut, form, panel, textField } from "../controls.js";
import { failure, freshOutcome } from "../outcome.js";
import { saveButton } from "../saving.js";
import { redraw } from "../state.js";
import { commandsOf, inputWarnings, terminalView } from "../terminal.js";
import { uploadOf } from "../uploads.js";
import { contestInUse, contestMenu, keepContest, storageWarning } from "./contests.js";
import { contestChoice, onOpened } from "./making.js";
import { rehearsal } from "./rehearsal.js";

/** @type {Item[]} Each team's latest file. */
let handedIn = [];
/** The key of the challenge that they were handed in for. */
let handedInFor = "";
/** @type {WeakSet<Item>} */
const graded = new WeakSet();
/** @type {Map<string, string>} What teams told the instructor, by their names. It holds until they hand in again. */
const spokenClaims = new Map();

/** Without an extension or a download's number, as `name_as_sent` has it. */
const teamOf = (/** @type {Item} */ { path }) =>
  path.replace(/^.*\/|( ?\(\d+\))?\.\w+$/g, "").toLowerCase();
const isClaimsList = (/** @type {Item} */ item) => teamOf(item) === "claims";

/**
 * A team's new file takes the place of the one that it was graded on.
 * @param {Item[]} chosen Files, or folders of them.
 */
function addFiles(chosen) {
  const paths = chosen[0].upload?.batches.flatMap((batch) => batch.paths) ?? [];
  const files = paths
    .filter((path) => !/(^|\/)(\.|~\$)/.test(path))
    .map((path) => ({
      upload: chosen[0].upload,
      path,
      hasReplaced: handedIn.some((old) => old.path === path && !graded.has(old)),
    }));
  const isReplaced = (/** @type {Item} */ old) =>
    files.some(
      (file) => file.path === old.path || (graded.has(old) && teamOf(file) === teamOf(old)),
    );
  handedIn = [...handedIn.filter((old) => !isReplaced(old)), ...files];
  for (const team of spokenClaims.keys())
    if (files.some((file) => teamOf(file) === team.toLowerCase())) spokenClaims.delete(team);
}

/**
 * What the instructor may want to put right before the files count as a round.
 * @param {Contest} contest
 */
function doubts({ last }) {
  const teams = handedIn.map(teamOf);
  const twice = handedIn.filter(
    (item) => teams.indexOf(teamOf(item)) !== teams.lastIndexOf(teamOf(item)),
  );
  const names = last?.result.teams ?? [];
  const absent = names.filter((name) => !teams.includes(teamOf({ path: `${name}.csv` })));
  return [
    twice.length > 0 &&
      warning(
        `These look like one team's: ${twice.map(({ path }) => path).join(", ")}. Remove any older file, or they count as several teams.`,
      ),
    absent.length > 0 &&
      warning(
        `The reveal shows only the teams that are graded together. To keep ${absent.sort().join(", ")} in it, drop their files again.`,
      ),
  ];
}

function claimsList() {
  const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
  const rows = [["name", "claimed"], ...spokenClaims].map((row) => row.map(quoted).join(","));
  const spoken = {
    upload: uploadOf([{ name: "claims.csv", bytes: rows.join("\n") }]),
    path: "claims.csv",
  };
  return handedIn.find(isClaimsList) ?? (spokenClaims.size > 0 ? spoken : undefined);
}

/** @param {Element} status */
function gradeNow(status) {
  const contest = /** @type {Contest} */ (contestInUse());
  const request = grading(
    contest,
    handedIn.filter((item) => !isClaimsList(item)),
    claimsList(),
  );
  const accept = (/** @type {Reply<"graded">} */ reply) => {
    if (reply.result.teams.length === 0)
      return [...reply.result.problems, "No file could be graded."].map((words) =>
        failure(new Error(words)),
      );
    handedIn.forEach((item) => graded.add(item));
    keepContest(afterGrading(contest, reply));
    queueMicrotask(() => {
      redraw();
      document.getElementById("reveal")?.focus();
    });
    return [];
  };
  fill(status, [freshOutcome(request, accept)]);
}

/** @param {string[]} teams Those that gave no claim. */
function claimsForm(teams) {
  const status = html("div");
  const fields = teams.map((team, place) =>
    textField(team, { id: `claim-${place}`, inputmode: "decimal" }),
  );
  const submit = () => {
    fields.forEach(
      ({ input }, place) => input.value.trim() && spokenClaims.set(teams[place], input.value),
    );
    gradeNow(status);
  };
  const canType = handedIn.length > 0 && !handedIn.some(isClaimsList);
  return html(
    "div",
    { class: "note" },
    html(
      "p",
      {},
      `No claim, and so no points: ${teams.join(", ")}.`,
      canType && " Type what they tell you, in %.",
    ),
    canType &&
      form(
        fields.map(({ field }) => field),
        { id: "grade-claims" },
        "Grade with these claims",
        submit,
      ),
    status,
  );
}

/** @param {Contest} contest */
function lastRound(contest) {
  if (!contest.last) return null;
  const { teams, without_claim, problems, notes } = contest.last.result;
  // The ranking is for the reveal.
  const names = teams.toSorted();
  const saving = (/** @type {Reply} */ { files }) => {
    const progress = { name: "progress.csv", bytes: files[files.length - 1].bytes };
    return [
      actions(
        saveButton({ id: "save-progress" }, progress, "Save a table of each team's progress"),
        saveButton({ id: "save-instructor" }, files[0], "Save instructor.zip, with every round"),
      ),
    ];
  };
  return panel(
    html("h2", {}, `${several(teams.length, "team")} graded`),
    html(
      "p",
      { id: "graded" },
      ...names.flatMap((name, place) => [place > 0 && ", ", html("bdi", {}, name)]),
    ),
    ...problems.map((problem) => failure(new Error(`Not graded: ${problem}`))),
    ...inputWarnings(contest.last),
    without_claim.length > 0 && claimsForm(without_claim.toSorted()),
    revealButtons("reveal", contest.last.page),
    html(
      "p",
      { class: "small" },
      "After the first reveal, teams start the second round. Five minutes in, let them open the audit. After the last reveal comes the lesson.",
    ),
    foldOut("notes", "Your notes on each team, not for the projector", terminalView(notes)),
    onOpened(contest, saving),
    commandsOf(contest.last),
  );
}

export function teamGrading() {
  const contest = contestInUse();
  if (!contest)
    return [
      html(
        "p",
        {},
        "First ",
        html("a", { href: "#teach/challenge" }, "make a challenge"),
        ", or open one.",
      ),
      ...contestChoice(),
    ];
  if (handedInFor !== contest.key) {
    [handedIn, handedInFor] = [[], contest.key];
    spokenClaims.clear();
  }
  const zone = chooser(
    {
      id: "entries",
      title: "Drop the teams' files here",
      hint: "Each is named after its team. For the next round, drop the new ones.",
      takes: "files",
      others: handedIn,
    },
    addFiles,
  );
  const status = html("div");
  const isDue = handedIn.some((item) => !graded.has(item));
  const files = itemList(
    "entry",
    handedIn,
    (item) => !graded.has(item) && html("small", {}, "new"),
  );
  const grade = actions(
    button(
      { id: "grade", class: isDue && "primary" },
      () => gradeNow(status),
      isDue ? "Grade them" : "Grade them again",
    ),
  );
  return [
    storageWarning(),
    contestMenu(),
    zone,
    isDue && panel(files, ...doubts(contest), grade, status),
    lastRound(contest),
    files && !isDue && foldOut("graded-files", "The files that were graded", files, grade, status),
    !files && !contest.last && rehearsal(contest),
  ];
}
