// A team's claim, and the line that it hands in.

import { button, fill, html, panel } from "../../common/dom.js";
import { count, percent } from "../../common/figures.js";
import { prose } from "../../common/glossary.js";
import { actions, form, textField } from "../controls.js";
import { outcome } from "../outcome.js";
import { contestIn, grading, pastedChat, revealButtons } from "../teach/contests.js";
import { firstLeftOut, onTrial, testLine } from "./filter.js";
import { secondLeftOut } from "./hunt.js";
import { marksOf } from "./questions.js";
import { keepWork, workOn } from "./task.js";

/**
 * @param {TeamTask} task
 * @param {number} round
 */
export function handIn(task, round) {
  const left_out = round === 1 ? firstLeftOut(task) : secondLeftOut(task);
  const statement = { round, left_out, answers: marksOf(task) };
  const { name, claims } = workOn(task);
  const team = textField("Your team's name", {
    id: "team",
    value: name,
    required: true,
    pattern: ".*\\S.*",
    maxlength: 60,
  });
  const claim = textField("Your claim, in %", {
    id: "claim",
    value: claims[round],
    required: true,
    inputmode: "decimal",
  });
  const result = html("div");
  const draw = (/** @type {Reply<"line">} */ { result: { line } }) =>
    task.solo ? soloGrade(task.solo, line, round) : lineToCopy(line);
  const submit = () => {
    const { training, sealed } = task;
    fill(
      result,
      outcome(
        {
          job: "line",
          training,
          sealed,
          statement,
          name: team.input.value,
          claim: claim.input.value,
        },
        draw,
      ),
    );
  };
  const fields = form(
    [team.field, claim.field],
    { id: "hand-in", class: "primary" },
    task.solo ? "Hand it in" : "Show the line to send",
    submit,
  );
  fields.addEventListener("input", () => {
    fill(result);
    keepWork(task, {
      name: team.input.value,
      claims: { ...workOn(task).claims, [round]: claim.input.value },
    });
  });
  return panel(
    onTrial(task, left_out, testLine),
    prose("What accuracy do you claim for the sealed mail?"),
    fields,
    result,
  );
}

/** @param {string} line */
function lineToCopy(line) {
  const box = html("textarea", { id: "line", readonly: true, rows: 4, spellcheck: "false" }, line);
  const status = html("span", { role: "status" });
  const copy = async () => {
    box.select();
    const isCopied = await navigator.clipboard?.writeText(line).then(
      () => true,
      () => false,
    );
    status.textContent = isCopied ? "Copied." : "Press Ctrl+C, or ⌘C.";
  };
  return [
    html("label", { class: "field" }, "Paste all of this into your class's chat or form", box),
    actions(button({ id: "copy", class: "primary" }, copy, "Copy the line"), status),
  ];
}

/**
 * A learner without a class is graded on the spot. The reveal names the leaks, so it comes last.
 * @param {Reply} made
 * @param {string} line
 * @param {number} round
 */
function soloGrade(made, line, round) {
  const draw = (/** @type {Reply<"graded">} */ reply) => {
    const { entries, marked, marked_messages } = reply.result;
    const [{ accuracy, caught }] = entries;
    const words = `On the sealed mail, its accuracy is ${percent(accuracy)}. It caught ${count(caught ?? 0)} of the ${count(marked_messages)} ${marked} messages.`;
    return [
      html("p", { id: "grade", class: "note", role: "status" }, words),
      round > 1 && revealButtons(reply),
    ];
  };
  return outcome(grading({ ...contestIn(made), round }, [pastedChat(line)]), draw);
}
