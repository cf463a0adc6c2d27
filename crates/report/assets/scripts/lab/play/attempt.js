// A team's estimate, and the file that it hands in.

import { fill, html } from "../../common/dom.js";
import { count, percent } from "../../common/figures.js";
import { afterGrading, grading, revealButtons } from "../contest.js";
import { form, panel, textField } from "../controls.js";
import { freshOutcome, outcome } from "../outcome.js";
import { save, savedNote } from "../saving.js";
import { commandsOf } from "../terminal.js";
import { itemIn } from "../uploads.js";
import { keepWork, playing, usualChoices, workOn } from "./team.js";

/**
 * @param {TeamTask} task
 * @param {TeamChoices} choices
 * @returns {LabRequest & {job: "estimate"}}
 */
export function estimating(task, choices) {
  return { job: "estimate", training: task.training, ...choices };
}

/** @param {Estimate} estimate */
export function estimateLine({ accuracy, right, tested }) {
  return html(
    "p",
    { class: "estimate", role: "status" },
    "Estimate ",
    html("strong", {}, percent(accuracy)),
    html("small", {}, `right on ${count(right)} of ${count(tested)} test rows`),
  );
}

/** @param {Reply} reply */
export function attemptCommands(reply) {
  return (
    commandsOf(reply) ||
    html(
      "p",
      { class: "small commands" },
      "Much the same in Python: starter.ipynb, among your files. The spamlab command would ignore every column but the text.",
    )
  );
}

/** @param {TeamTask} task */
export function firstTry(task) {
  const choices = usualChoices(task);
  const method = `The filter learns from every column: ${["text", ...task.columns].join(", ")}. A random fifth of the rows is held out, to test it on.`;
  const draw = (/** @type {Reply<"estimate">} */ reply) => [
    panel(estimateLine(reply.result)),
    handIn(task, choices, "firstClaim"),
    attemptCommands(reply),
  ];
  return [html("p", {}, method), outcome(estimating(task, choices), draw)];
}

/**
 * @param {TeamTask} task
 * @param {TeamChoices} choices
 * @param {"firstClaim" | "claim"} kept Where the claim is stored.
 */
export function handIn(task, choices, kept) {
  const name = textField("Your team's name", {
    id: "team",
    value: workOn(task).name,
    required: true,
    maxlength: 60,
  });
  const claim = textField("Your claim, in %", {
    id: "claim",
    value: workOn(task)[kept],
    required: true,
    inputmode: "decimal",
  });
  name.input.addEventListener("input", () => keepWork(task, { name: name.input.value }));
  claim.input.addEventListener("input", () => keepWork(task, { [kept]: claim.input.value }));
  const result = html("div");
  const draw = (/** @type {Reply<"entry">} */ reply) => {
    const [file] = reply.files;
    const claimed = html(
      "p",
      {},
      `It claims ${percent(reply.result.claimed)}.`,
      playing.practice ? "" : " Give it to your instructor.",
    );
    if (playing.practice) return [practiceGrade(playing.practice, itemIn(reply, file.name))];
    save(file);
    return [savedNote(file), claimed, commandsOf(reply)];
  };
  const submit = () => {
    // A file's name cannot hold these, and one that starts with a dot is hidden.
    const stem = name.input.value.replace(/[\\/:*?"<>|~]|^\s*\./g, " ").trim() || "team";
    /** @type {LabRequest} */
    const request = {
      ...estimating(task, choices),
      job: "entry",
      sealed: task.sealed,
      claim: claim.input.value,
      name: `${stem}.csv`,
    };
    fill(result, [outcome(request, draw)]);
  };
  const words = playing.practice ? "Hand it in" : "Save the file to hand in";
  return panel(
    html("h2", {}, "Hand it in"),
    html("p", {}, "What share of the sealed mail will your filter get right?"),
    kept === "claim" &&
      !choices.settings.folds &&
      html(
        "p",
        { class: "small" },
        "This estimate rests on few rows. Tick “Test in five folds” for a steadier one.",
      ),
    form([name.field, claim.field], { id: "hand-in", class: "primary" }, words, submit),
    result,
  );
}

/**
 * @param {Contest} contest
 * @param {Item} file
 */
function practiceGrade(contest, file) {
  const draw = (/** @type {Reply<"graded">} */ reply) => {
    const graded = afterGrading(contest, reply);
    playing.practice = graded;
    return [html("p", {}, "It has been graded."), revealButtons("reveal", graded.last.page)];
  };
  return freshOutcome(grading(contest, [file]), draw);
}
