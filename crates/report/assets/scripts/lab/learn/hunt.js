// Round 2: a team weighs each suspect. A leak goes only for the right reason.

import { html, panel, table } from "../../common/dom.js";
import { exampleRows } from "../../common/example.js";
import { percent } from "../../common/figures.js";
import { prose } from "../../common/glossary.js";
import { actions, redrawingButton } from "../controls.js";
import { KEY_HEADINGS, firstLeftOut, onTrial, trialView } from "./filter.js";
import { keepWork, workOn } from "./task.js";

/** @type {{words: string, fits: (Leak | null)[], ifRight?: string, ifWrong: string}[]} */
const REASONS = [
  {
    words: "Keep: it is fair evidence",
    fits: [null],
    ifRight: "Yes. It is there when a message arrives.",
    ifWrong: "Look again at who fills it in, and when.",
  },
  {
    words: "Remove: it predicts the label too well",
    fits: [],
    ifWrong: "That is a reason to look closer. But fair evidence can predict well too.",
  },
  {
    words: "Remove: new mail does not have it yet",
    fits: ["later-column", "filter-tag"],
    ifRight: "Yes. It comes after the mail is judged. This is called target leakage.",
    ifWrong: "Not this time. Is anything missing from the second message?",
  },
  {
    words: "Remove: it only shows the order of the rows",
    fits: ["id-order"],
    ifRight: "Yes. A row's number says nothing about a new message.",
    ifWrong: "Not this time. It is not about order. Compare the two messages.",
  },
  {
    words: "Remove: test rows repeat training rows",
    fits: ["oversampling"],
    ifRight: "Yes. The filter was tested on messages that it had learned.",
    ifWrong: "Not this time. These are two different messages.",
  },
];
const INNOCENT = "This one is there when a message arrives, so it is fair. Did removing it help?";

let suspectInView = 0;

/**
 * @param {TeamTask} task
 * @param {Suspect} suspect
 */
function reasonFor(task, { name }) {
  return REASONS[workOn(task).reasons?.[name] ?? -1];
}

/**
 * An innocent column goes for any reason, so that the team sees that this does not help.
 * @param {TeamTask} task
 */
export function secondLeftOut(task) {
  const isLeftOut = (/** @type {Suspect} */ suspect) => {
    const reason = reasonFor(task, suspect);
    const wasLeftOut = firstLeftOut(task).includes(suspect.name);
    if (!reason) return wasLeftOut;
    const isRight = reason.fits.includes(suspect.leak);
    return suspect.leak ? isRight || wasLeftOut : !isRight;
  };
  return task.suspects.filter(isLeftOut).map(({ name }) => name);
}

/**
 * @param {TeamTask} task
 * @param {string} name
 */
function withAndWithout(task, name) {
  const isOut = (/** @type {string} */ other) =>
    other === name || secondLeftOut(task).includes(other);
  const without = task.suspects.map((suspect) => suspect.name).filter(isOut);
  const row = (/** @type {string} */ heading, /** @type {Trial} */ { rows, accuracy, leaning }) => [
    heading,
    rows,
    percent(accuracy),
    percent(leaning[leaning.length - 1][1]),
  ];
  const headings = ["Filter", "Training rows", "Test accuracy", "Text's weight"];
  return onTrial(
    task,
    without.filter((other) => other !== name),
    (before) =>
      onTrial(task, without, (after) =>
        table(headings, [row("With it", before), row("Without", after)]),
      ),
  );
}

/**
 * @param {TeamTask} task
 * @param {Suspect} suspect
 */
function suspectPanel(task, suspect) {
  const chosen = reasonFor(task, suspect);
  const offer = (/** @type {(typeof REASONS)[number]} */ reason, /** @type {number} */ place) =>
    redrawingButton(
      { id: `reason-${place}`, "aria-pressed": reason === chosen },
      () => keepWork(task, { reasons: { ...workOn(task).reasons, [suspect.name]: place } }),
      reason.words,
    );
  const isRight = chosen?.fits.includes(suspect.leak);
  const answer = isRight ? chosen.ifRight : suspect.leak ? chosen?.ifWrong : INNOCENT;
  return panel(
    html("div", { class: "key" }, table(KEY_HEADINGS, [suspect.key])),
    html("p", suspect.evidence),
    exampleRows(suspect.example),
    html(
      "div",
      { class: "columns" },
      html("div", { class: "reasons" }, REASONS.map(offer)),
      html(
        "div",
        { id: "answer", role: "status" },
        chosen && html("div", { class: isRight ? "note saved" : "note" }, prose(answer ?? "")),
        chosen && (isRight || !suspect.leak) && withAndWithout(task, suspect.name),
      ),
    ),
  );
}

/**
 * @param {(task: TeamTask) => Child} draw
 * @returns {(task: TeamTask) => Child}
 */
export function inSecondRound(draw) {
  return (task) => {
    if (workOn(task).reasons) return draw(task);
    const start = () => keepWork(task, { reasons: {} });
    return [
      prose(
        task.solo
          ? "First hand in round 1, and see what you got."
          : "Wait until your instructor begins round 2.",
      ),
      actions(redrawingButton({ id: "start-round", class: "primary" }, start, "Start round 2")),
    ];
  };
}

/** @param {TeamTask} task */
export function hunt(task) {
  const leftOut = secondLeftOut(task);
  const pick = (/** @type {Suspect} */ suspect, /** @type {number} */ place) =>
    redrawingButton(
      { id: `suspect-${suspect.name}`, "aria-pressed": place === suspectInView },
      () => (suspectInView = place),
      html(leftOut.includes(suspect.name) ? "s" : "span", suspect.name),
      reasonFor(task, suspect)?.fits.includes(suspect.leak) && " ✓",
    );
  return [
    actions("Judge each. Crossed out means not used.", task.suspects.map(pick)),
    suspectPanel(task, task.suspects[suspectInView] ?? task.suspects[0]),
    onTrial(task, leftOut, trialView),
  ];
}

/** @param {TeamTask} task */
export function stillToJudge(task) {
  const left = task.suspects.filter((suspect) => !reasonFor(task, suspect));
  const names = left.map(({ name }) => name).join(", ");
  return left.length > 0 && html("p", { class: "note" }, `You have not yet judged: ${names}.`);
}
