// The four exercises of the workshop guide, on the built-in mail.

import { html, panel } from "../../common/dom.js";
import { actions, foldOut, redrawingButton } from "../controls.js";
import { outcome } from "../outcome.js";
import { BUILT_IN } from "../reading.js";
import { briefReport } from "../reports.js";
import { FOLDS } from "../score/settings.js";
import { commandsOf } from "../terminal.js";
import { itemIn } from "../uploads.js";

/** @typedef {{title: string, question: string, answer: string, trials: [words: string, draw: () => Child][]}} Exercise */

/** @type {LabRequest} */
const CLEAN_SPLIT = { job: "split", mail: [BUILT_IN], folder: "split" };
/** @type {LabRequest} */
const CARELESS_SPLIT = { ...CLEAN_SPLIT, settings: { by: "random" }, folder: "careless" };

/** @param {Reply} split */
function sidesOf(split) {
  const [mail, test] = ["train", "test"].map((side) =>
    split.files
      .filter(({ name }) => name.endsWith(`/${side}.jsonl`))
      .map(({ name }) => itemIn(split, name)),
  );
  return { mail, test };
}

/**
 * @param {LabRequest} request
 * @param {Reply[]} before
 */
function trial(request, ...before) {
  const draw = (/** @type {Reply<"reported">} */ reply) => [
    briefReport(reply),
    commandsOf(...before, reply),
  ];
  return outcome(request, draw);
}

/**
 * @param {LabRequest} splitting
 * @param {(sides: {mail: Item[], test: Item[]}) => LabRequest} request
 */
const onSplit = (splitting, request) => () =>
  outcome(splitting, (split) => trial(request(sidesOf(split)), split));

/** @param {Settings} settings */
const withLinear = (settings) => () =>
  trial({
    job: "evaluate",
    mail: [BUILT_IN],
    settings: { classifier: "linear", folds: FOLDS, ...settings },
  });

/** @type {Exercise[]} */
const EXERCISES = [
  {
    title: "Get 100%, then get the truth",
    question:
      "The mail is split, and a filter is trained on one side. What happens if you score it on that same side?",
    trials: [
      [
        "Score it on its training mail",
        onSplit(CLEAN_SPLIT, ({ mail }) => ({ job: "evaluate", mail, test: mail })),
      ],
      [
        "Force it",
        onSplit(CLEAN_SPLIT, ({ mail }) => ({
          job: "evaluate",
          mail,
          test: mail,
          settings: { "allow-leaks": true },
        })),
      ],
      [
        "Score it on the test mail",
        onSplit(CLEAN_SPLIT, (sides) => ({ job: "evaluate", ...sides })),
      ],
    ],
    answer:
      "spamlab refuses, because the filter has seen those messages. Forced, it is perfect. On new mail the same filter is well above the baseline, and far from perfect.",
  },
  {
    title: "Take a good precision to another mailbox",
    question:
      "A better classifier has a good precision. What would it be for someone who gets 2 spams in 100 messages?",
    trials: [
      ["Score it", withLinear({})],
      ["Restate it for 2 in 100", withLinear({ prevalence: "0.02" })],
    ],
    answer:
      "Nearly half of the flagged messages would be real mail. The filter is the same, but there is far more real mail to be wrong about.",
  },
  {
    title: "Audit a colleague's split",
    question:
      "A colleague shuffled the mail and held out a fifth. Is their score honest? Would removing duplicates have been enough?",
    trials: [
      ["Audit their split", onSplit(CARELESS_SPLIT, (sides) => ({ job: "audit", ...sides }))],
    ],
    answer:
      "No, and no. Many test messages have a copy in training, and nearly all of those are near copies, which removing duplicates would miss.",
  },
  {
    title: "Predict a coin",
    question:
      "The labels are coin flips, and no test message is trained on. Can a classifier still score far above 50%?",
    trials: [
      [
        "Run the experiment",
        () => trial({ job: "leaks", mail: [BUILT_IN], settings: { only: "word-selection" } }),
      ],
    ],
    answer:
      "Yes, if the words were chosen while the test labels were in view. Every step that looks at labels belongs after the split.",
  },
];

const exercising = { place: 0, trial: /** @type {number | null} */ (null) };

export function exercises() {
  const { title, question, trials, answer } = EXERCISES[exercising.place];
  const pick = (/** @type {Exercise} */ _, /** @type {number} */ place) =>
    redrawingButton(
      { id: `exercise-${place + 1}`, "aria-pressed": place === exercising.place },
      () => Object.assign(exercising, { place, trial: null }),
      `Exercise ${place + 1}`,
    );
  const due = (exercising.trial ?? -1) + 1;
  const run = (/** @type {Exercise["trials"][number]} */ [words], /** @type {number} */ place) =>
    redrawingButton(
      {
        id: `trial-${place + 1}`,
        class: place === due && "primary",
        "aria-pressed": place === exercising.trial,
      },
      () => (exercising.trial = place),
      words,
    );
  return [
    actions(EXERCISES.map(pick)),
    panel(
      html("h2", title),
      html("p", question),
      actions(trials.map(run)),
      due === trials.length &&
        foldOut(`answer-${exercising.place + 1}`, "The answer", html("p", answer)),
    ),
    exercising.trial !== null && trials[exercising.trial][1](),
  ];
}
