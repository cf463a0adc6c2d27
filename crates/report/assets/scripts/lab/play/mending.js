// The second round: a team changes what its filter learns from, and how it is tested.

import { html, table } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import {
  actions,
  redrawingButton,
  foldOut,
  menu,
  panel,
  settingBox,
  tickBox,
} from "../controls.js";
import { outcome } from "../outcome.js";
import { removalForm, removedTexts } from "../removal.js";
import { FOLDS, SPLITS } from "../score/settings.js";
import { labData } from "../state.js";
import { inputWarnings } from "../terminal.js";
import { attemptCommands, estimateLine, estimating, handIn } from "./attempt.js";
import { teamAudit } from "./audit.js";
import { mend, switches } from "./switches.js";
import { keepWork, playing, usualChoices, workOn } from "./team.js";

/** @param {TeamTask} task */
function mendingControls(task) {
  const { settings } = workOn(task).choices;
  const { leaveOut, remove, dropCopies, splitBy } = switches(task);
  const column = (/** @type {string} */ name, /** @type {number} */ place) =>
    tickBox(`column-${place}`, name, !leaveOut(name).isOn, (isOn) => leaveOut(name).set(!isOn));
  const needs = /** @type {Record<string, string>} */ ({ sender: "sender", time: "date" });
  const splits = SPLITS.filter(([by]) => !needs[by] || task.columns.includes(needs[by]));
  const fold = (/** @type {boolean} */ isOn) =>
    mend(task, isOn ? "Tested in five folds" : "Tested on a fifth", {
      settings: { folds: isOn && FOLDS },
    });
  return html(
    "div",
    { class: "columns" },
    panel(
      html("h2", {}, "What it learns from"),
      html(
        "fieldset",
        { class: "actions" },
        html("legend", {}, "Columns, besides the text"),
        ...task.columns.map(column),
      ),
      removalForm("mend", (text) => remove(text).set(true)),
      removedTexts("mend", settings, (_, text) => remove(text).set(false)),
      settingBox("drop-copies", dropCopies.isOn, dropCopies.set),
    ),
    panel(
      html("h2", {}, "How it is tested"),
      menu("by", labData.controls.by, splits, settings.by, (by, name) =>
        splitBy([by, name]).set(true),
      ),
      settingBox("folds", settings.folds, fold),
      html(
        "p",
        { class: "small" },
        "Five folds test on every row in turn, which leaves less to luck.",
      ),
    ),
  );
}

/** @param {TeamTask} task */
export function mending(task) {
  if (!workOn(task).isImproving) {
    const when = playing.practice
      ? "Hand in your first try, and see its grade."
      : "Wait until the first round has been graded.";
    const start = redrawingButton(
      { id: "improve", class: "primary" },
      () => keepWork(task, { isImproving: true }),
      "Start the second round",
    );
    return [panel(html("p", {}, when), actions(start))];
  }
  const { choices } = workOn(task);
  const [warnings, history, commands] = [html("div"), html("div"), html("div")];
  const draw = (/** @type {Reply<"estimate">} */ reply) => {
    const earlier = workOn(task).changes;
    const last = earlier.at(-1);
    if (last?.accuracy === null)
      keepWork(task, { changes: earlier.with(-1, { ...last, accuracy: reply.result.accuracy }) });
    warnings.replaceChildren(...inputWarnings(reply));
    history.replaceChildren(changesSoFar(task));
    commands.replaceChildren(attemptCommands(reply));
    return [estimateLine(reply.result)];
  };
  return [
    html("div", { class: "pinned" }, outcome(estimating(task, choices), draw)),
    html(
      "p",
      {},
      "Change something, and watch the estimate. A lower one may be a truer one. You can still ",
      html("a", { href: "#play/look" }, "search the table"),
      ".",
    ),
    mendingControls(task),
    warnings,
    history,
    teamAudit(task),
    handIn(task, choices, "claim"),
    commands,
  ];
}

/** @param {TeamTask} task */
function changesSoFar(task) {
  const rows = workOn(task).changes.map(({ change, accuracy }) => [
    change,
    accuracy === null ? "" : percent(accuracy),
  ]);
  const first = (/** @type {Reply<"estimate">} */ { result }) => [
    table(["Change", "Estimate"], [["The first try", percent(result.accuracy)], ...rows]),
  ];
  return rows.length > 0
    ? foldOut(
        "changes",
        "How the estimate moved",
        outcome(estimating(task, usualChoices(task)), first),
      )
    : "";
}
