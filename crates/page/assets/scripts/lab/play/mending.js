// The second round: a team changes what its filter learns from, and how it is tested.

import { html, table } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { findingPanel } from "../../report/audit.js";
import { actions, changer, foldOut, menu, panel, tickBox } from "../controls.js";
import { outcome } from "../outcome.js";
import { removalForm, removedTexts, textsRemoved } from "../reading.js";
import { FOLDS, SPLITS } from "../score/settings.js";
import { commandsOf, inputWarnings } from "../terminal.js";
import { attemptCommands, estimateLine, estimating, handIn } from "./attempt.js";
import { keepWork, playing, usualChoices, workOn } from "./team.js";

/** @import { Estimate } from "./attempt.js" */

const MOST_CHANGES_KEPT = 12;

/**
 * The claim goes, since it was made for another filter.
 * @param {TeamTask} task
 * @param {string} change In words.
 * @param {{columns?: string[], settings?: Settings}} to
 */
function mend(task, change, { columns, settings }) {
  const { choices, changes } = workOn(task);
  keepWork(task, {
    choices: {
      columns: columns ?? choices.columns,
      settings: { ...choices.settings, ...settings },
    },
    changes: [...changes, { change, accuracy: null }].slice(-MOST_CHANGES_KEPT),
    claim: "",
  });
}

/**
 * Each thing that a team can switch: whether it is on, and how to switch it.
 * @param {TeamTask} task
 */
function switches(task) {
  const { columns, settings } = workOn(task).choices;
  const removed = textsRemoved(settings);
  return {
    leaveOut: (/** @type {string} */ name) => ({
      words: `Leave out the column “${name}”`,
      isOn: !columns.includes(name),
      set: (/** @type {boolean} */ isOn) =>
        mend(task, `${isOn ? "Left out" : "Put back"} “${name}”`, {
          columns: task.columns.filter((own) => (own === name ? !isOn : columns.includes(own))),
        }),
    }),
    remove: (/** @type {string} */ text) => ({
      words: `Remove the text “${text}”`,
      isOn: removed.includes(text),
      set: (/** @type {boolean} */ isOn) =>
        mend(task, `${isOn ? "Removed" : "Put back"} “${text}”`, {
          settings: { remove: [...removed.filter((own) => own !== text), ...(isOn ? [text] : [])] },
        }),
    }),
    dropCopies: {
      words: "Drop copies",
      isOn: !!settings["drop-copies"],
      set: (/** @type {boolean} */ isOn) =>
        mend(task, isOn ? "Dropped copies" : "Kept copies", { settings: { "drop-copies": isOn } }),
    },
    splitBy: (/** @type {[string, string]} */ [by, name]) => ({
      words: `Split: ${name.toLowerCase()}`,
      isOn: settings.by === by,
      set: (/** @type {boolean} */ isOn) =>
        mend(task, `Split: ${isOn ? name.toLowerCase() : "at random"}`, {
          settings: { by: isOn ? by : "random" },
        }),
    }),
  };
}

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
      tickBox("drop-copies", dropCopies.words, dropCopies.isOn, dropCopies.set),
    ),
    panel(
      html("h2", {}, "How it is tested"),
      menu("by", "Split", splits, settings.by, (by, name) => splitBy([by, name]).set(true)),
      tickBox("folds", "Test in five folds", !!settings.folds, fold),
      html(
        "p",
        { class: "small" },
        "Five folds test on every row in turn, which leaves less to luck.",
      ),
    ),
  );
}

/** @param {TeamTask} task */
function teamAudit(task) {
  const { auditedWithout, choices } = workOn(task);
  const removed = textsRemoved(choices.settings);
  const audit = () => keepWork(task, { auditedWithout: removed });
  if (!auditedWithout) {
    const when = playing.practice
      ? "Look for yourself first."
      : "Wait until your instructor says so.";
    return actions(changer({ id: "open-audit" }, audit, "Open the audit"), when);
  }
  const { leaveOut, remove, dropCopies, splitBy } = switches(task);
  const remedies = (/** @type {Finding} */ { code }, /** @type {Settings} */ settings) => {
    if (code === "shortcut-id") return [leaveOut("id")];
    if (code === "shortcut-column") return task.further_columns.map(leaveOut);
    const split = SPLITS.filter(([by]) => (by || "similar") === settings.by).map(splitBy);
    const isAboutSenders = settings.by === "sender";
    return [
      ...textsRemoved(settings).map(remove),
      ...(settings["drop-copies"] && !isAboutSenders ? [dropCopies] : []),
      ...split,
    ];
  };
  const draw = (/** @type {Reply<Reported>} */ reply) => {
    const { findings } = /** @type {AuditPage} */ (reply.result.page.data);
    const panels = findings.map((finding, place) => {
      const buttons = remedies(finding, reply.result.fixes[place]?.settings ?? {}).map(
        ({ words, isOn, set }, number) =>
          changer(
            { id: `fix-${place}-${number}`, class: "switch", "aria-pressed": String(isOn) },
            () => set(!isOn),
            words,
          ),
      );
      return findingPanel(finding, [buttons.length > 0 && actions(...buttons)]);
    });
    const lead = "For each finding, ask: will new mail have this too?";
    const isStale = JSON.stringify(removed) !== JSON.stringify(auditedWithout);
    const again =
      isStale &&
      actions(
        changer({ id: "audit-again" }, audit, "Audit again, without the texts that you removed"),
      );
    return [
      html(
        "div",
        { class: "report" },
        html("h2", {}, "The audit"),
        html("p", {}, lead),
        ...panels,
        again,
      ),
      commandsOf(reply),
    ];
  };
  return outcome(
    { job: "audit", mail: [task.training], settings: { remove: auditedWithout } },
    draw,
  );
}

/** @param {TeamTask} task */
export function mending(task) {
  if (!workOn(task).isImproving) {
    const when = playing.practice
      ? "Hand in your first try, and see its grade."
      : "Wait until the first round has been graded.";
    const start = changer(
      { id: "improve", class: "primary" },
      () => keepWork(task, { isImproving: true }),
      "Start the second round",
    );
    return [panel(html("p", {}, when), actions(start))];
  }
  const { choices } = workOn(task);
  const [warnings, history, commands] = [html("div"), html("div"), html("div")];
  const draw = (/** @type {Reply<Estimate>} */ reply) => {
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
  const first = (/** @type {Reply<Estimate>} */ { result }) => [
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
