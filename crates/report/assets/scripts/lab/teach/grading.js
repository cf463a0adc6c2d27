// Grades the teams' lines and files, in the round that the instructor has begun.

import { button, fill, html, panel, table } from "../../common/dom.js";
import { percent, several } from "../../common/figures.js";
import { chooser } from "../chooser.js";
import { actions, foldOut, form, redrawingButton, textField } from "../controls.js";
import { classBeforeAndAfter } from "../learn/questions.js";
import { failure, freshOutcome, outcome } from "../outcome.js";
import { saveButton } from "../saving.js";
import { redraw } from "../state.js";
import { inputWarnings } from "../terminal.js";
import {
  contestChoice,
  contestFolder,
  contestIn,
  contestInUse,
  fileIn,
  grading,
  keepContest,
  pastedChat,
  revealButtons,
} from "./contests.js";
import { contestOpening } from "./making.js";

/** What the last lines or files could not be graded for, until the next are. */
let lastRemarks = /** @type {Child} */ (null);
/** What was dropped and is yet to be graded. */
let droppedEntries = /** @type {Item[]} */ ([]);
let typedChat = "";

/**
 * Runs a request that changes the ledger, and then draws the step again.
 * @param {Contest} contest
 * @param {LabRequest} request
 * @param {(reply: Reply) => Child} remarksOn
 */
function recorded(contest, request, remarksOn) {
  return freshOutcome(request, (reply) => {
    keepContest({ ...contest, ledger: contestIn(reply).ledger });
    lastRemarks = remarksOn(reply);
    queueMicrotask(redraw);
    return null;
  });
}

/**
 * @param {Contest} contest
 * @param {Item[]} files
 */
function graded(contest, files) {
  return recorded(contest, grading(contest, files), (/** @type {Reply<"graded">} */ reply) => [
    reply.result.problems.map((message) => failure({ message })),
    inputWarnings(reply),
  ]);
}

/** @param {Contest} contest */
function handInForms(contest) {
  const status = html(
    "div",
    droppedEntries.length > 0 && graded(contest, droppedEntries.splice(0)),
  );
  const box = html("textarea", { id: "chat", rows: 3, spellcheck: "false" }, typedChat);
  box.addEventListener("input", () => (typedChat = box.value));
  const read = () => {
    const message = "There is no team's line in this. A line starts with “spamlab[”.";
    if (!box.value.includes("spamlab[")) return fill(status, failure({ message }));
    fill(status, graded(contest, [pastedChat(box.value)]));
    typedChat = "";
  };
  const zone = chooser(
    {
      id: "entries",
      title: "Drop files here",
      hint: "Tables named after their teams, or a folder of learners' folders.",
      takes: "files",
    },
    (items) => (droppedEntries = items),
  );
  return [
    html("label", { class: "field" }, "Paste the whole chat, other talk and all", box),
    actions(button({ id: "read-chat", class: "primary" }, read, "Grade the lines in it")),
    foldOut("by-file", "Some handed in files", zone),
    status,
    lastRemarks,
  ];
}

/**
 * The ledger's last line is the deleted entry, so adding it again restores that.
 * @param {string} team
 * @param {Reply} reply
 */
function undoing(team, reply) {
  const deleted = JSON.parse(contestIn(reply).ledger.trim().split("\n").pop() ?? "");
  const undo = () => {
    const contest = /** @type {Contest} */ (contestInUse());
    keepContest({
      ...contest,
      ledger: `${contest.ledger}${JSON.stringify({ ...deleted, deleted: false })}\n`,
    });
    lastRemarks = null;
  };
  return actions(
    html("span", "Deleted: ", html("bdi", team)),
    redrawingButton({ id: "undo" }, undo, "Undo"),
  );
}

/**
 * @param {Contest} contest
 * @param {number} round
 * @param {GradedEntry} entry
 * @param {number} place
 */
function entryForm(contest, round, entry, place) {
  const status = html("div");
  const name = textField("Team", {
    id: `name-${place}`,
    value: entry.name,
    required: true,
    maxlength: 60,
  });
  const claimed = entry.claimed === null ? "" : percent(entry.claimed);
  const claim = textField("Claim", {
    id: `claim-${place}`,
    value: claimed,
    placeholder: "None, so no points",
  });
  const amend = (/** @type {Correction=} */ correction) => {
    const challenge = contestFolder(contest);
    /** @type {LabRequest} */
    const request = { job: "amend", challenge, round, team: entry.name, correction };
    fill(
      status,
      recorded(contest, request, (reply) => !correction && undoing(entry.name, reply)),
    );
  };
  const correct = () => amend({ name: name.input.value, claim: claim.input.value });
  const fields = form([name.field, claim.field], { id: `correct-${place}` }, "Correct", correct);
  const deleting = button(
    { id: `delete-${place}`, class: "quiet" },
    () => amend(undefined),
    "Delete",
  );
  fields.append(deleting, entry.round < round ? `From round ${entry.round}` : "");
  return html("li", fields, status);
}

/**
 * @param {Contest} contest
 * @param {Reply<"graded">} reply
 */
function roundView(contest, reply) {
  const { round, entries, has_leaks } = reply.result;
  const begin = (/** @type {number} */ number) =>
    redrawingButton(
      { id: `round-${number}`, "aria-pressed": number === round },
      () => {
        lastRemarks = null;
        keepContest({ ...contest, round: number });
      },
      number > round ? `Begin round ${number}` : `Round ${number}`,
    );
  const notes = entries.map(({ name, accuracy, notes }) => [
    name,
    percent(accuracy),
    notes.join("; "),
  ]);
  const progress = { ...fileIn(reply, "instructor/progress.csv"), name: "progress.csv" };
  const handedIn = entries.filter((entry) => entry.round === round).length;
  return [
    has_leaks && actions(begin(1), begin(2)),
    handInForms(contest),
    entries.length > 0 &&
      panel(
        html("h2", { id: "graded" }, `Round ${round}: ${several(handedIn, "team")} graded`),
        revealButtons(reply),
        classBeforeAndAfter(entries),
        html(
          "ul",
          { class: "entries" },
          entries.map((entry, place) => entryForm(contest, round, entry, place)),
        ),
        foldOut(
          "notes",
          "Your notes, not for the projector",
          html("div", { class: "key" }, table(["Team", "Accuracy", "Notes"], notes)),
        ),
        actions(
          saveButton(
            { id: "save-progress" },
            /** @type {NamedFile} */ (progress),
            "Save a table of the marks",
          ),
          saveButton(
            { id: "save-instructor" },
            reply.files[0],
            "Save instructor.zip, with every round",
          ),
        ),
      ),
  ];
}

export function teamGrading() {
  const contest = contestInUse();
  const making = html("a", { href: "#teach/challenge" }, "make a challenge");
  if (!contest) return [html("p", "First ", making, ", or open one."), contestOpening()];
  const draw = (/** @type {Reply<"graded">} */ reply) => roundView(contest, reply);
  return [contestChoice(), outcome(grading(contest, []), draw)];
}
