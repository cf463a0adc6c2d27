// A team's filter in round 1: the columns that it may read, its test, and what it leans on.

import { html, panel, table } from "../../common/dom.js";
import { count, percent } from "../../common/figures.js";
import { prose } from "../../common/glossary.js";
import { meter } from "../../common/plot.js";
import { actions, redrawingButton, tickBox } from "../controls.js";
import { outcome } from "../outcome.js";
import { keepWork, workOn } from "./task.js";

export const KEY_HEADINGS = ["What it is", "Who fills it in", "When"];

/** @param {TeamTask} task */
export function firstLeftOut(task) {
  const { columns } = workOn(task);
  const unread = task.suspects.filter(
    ({ is_column, name }) => is_column && !columns.includes(name),
  );
  return unread.map(({ name }) => name);
}

/**
 * @param {TeamTask} task
 * @param {string[]} left_out
 * @param {(trial: Trial) => Child} draw
 */
export function onTrial({ training }, left_out, draw) {
  return outcome({ job: "trial", training, left_out }, (/** @type {Reply<"trial">} */ reply) =>
    draw(reply.result),
  );
}

/** @param {Trial} trial */
export function testLine({ accuracy, tested }) {
  return html(
    "p",
    { class: "tested row", role: "status" },
    "Test accuracy ",
    html("strong", percent(accuracy)),
    html("small", `on ${count(tested)} rows`),
  );
}

/** @param {Trial} trial */
export function trialView(trial) {
  const bars = trial.leaning.map(([name, share]) => meter(name, share));
  return panel(
    testLine(trial),
    html("b", "What it leans on"),
    html("div", { class: "leaning tiled" }, bars),
  );
}

/** @param {Trial} trial */
function markerNote({ leaning }) {
  return leaning.some(([name]) => name === "marker") && prose("The marker is a part of the text.");
}

/** @param {TeamTask} task */
export function firstRound(task) {
  const { columns, isTrained } = workOn(task);
  const row = (/** @type {Suspect} */ { name, key }) => {
    const choose = (/** @type {boolean} */ isOn) =>
      keepWork(task, {
        columns: isOn ? [...columns, name] : columns.filter((other) => other !== name),
      });
    return [tickBox(`read-${name}`, name, columns.includes(name), choose), key];
  };
  const rows = task.suspects.filter(({ is_column }) => is_column).map(row);
  const train = () => keepWork(task, { isTrained: true });
  return [
    prose("Your filter reads each message's text. Which other columns should it read?"),
    html("div", { class: "panel key" }, table(["Column", KEY_HEADINGS], rows)),
    isTrained
      ? onTrial(task, firstLeftOut(task), (trial) => [trialView(trial), markerNote(trial)])
      : actions(redrawingButton({ id: "train", class: "primary" }, train, "Train it and test it")),
  ];
}
