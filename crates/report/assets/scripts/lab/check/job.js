// "Check a score": someone's training mail, test mail and perhaps predictions.

import { html } from "../../common/dom.js";
import { addItems, chooser, itemList } from "../chooser.js";
import { actions, redrawingButton, panel } from "../controls.js";
import { EngineError } from "../engine.js";
import { failure, outcome } from "../outcome.js";
import { BUILT_IN, labelledItems, noMail, whatWasRead } from "../reading.js";
import { wholeReport } from "../reports.js";
import { applyFix, classifierMenu, scored } from "../score/settings.js";
import { commandsOf, writing } from "../terminal.js";
import { MOST_MEGABYTES, itemIn } from "../uploads.js";

/** @typedef {{mail: Item[], test: Item[], files: Item[]}} Claim */

/** @type {Claim} */
const claim = { mail: [], test: [], files: [] };
/** Both sides are read the same way. */
const claimReading = noMail();
/** @type {Settings} For a score of our own, where no predictions are given. */
const ownScoring = {};

/** @type {LabRequest} */
export const CARELESS_SPLIT = {
  job: "split",
  mail: [BUILT_IN],
  settings: { by: "random" },
  folder: "careless",
};

/** @param {Reply} split */
export function sidesOf(split) {
  const [mail, test] = ["train", "test"].map((side) =>
    split.files
      .filter(({ name }) => name.endsWith(`/${side}.jsonl`))
      .map(({ name }) => itemIn(split, name)),
  );
  return { mail, test };
}

const isExample = () => Object.values(claim).flat().length === 0;

function claimFiles() {
  const others = Object.values(claim).flat();
  const side = (
    /** @type {"mail" | "test"} */ part,
    /** @type {string} */ id,
    /** @type {string} */ title,
  ) =>
    html(
      "div",
      {},
      chooser({ id, title, takes: "mail", others }, (items) => {
        if (isExample()) Object.assign(claimReading, noMail());
        addItems(claim[part], items);
      }),
      labelledItems(`${id}-item`, claim[part]),
    );
  const predictions = chooser(
    { id: "predictions", title: "The predictions, if you have them", takes: "one file", others },
    (items) => (claim.files = items),
  );
  const reading = (
    /** @type {string} */ id,
    /** @type {string} */ title,
    /** @type {Item[]} */ items,
  ) => items.length > 0 && panel(html("h2", {}, title), whatWasRead(id, items, claimReading));
  return [
    html(
      "div",
      { class: "columns zones" },
      side("mail", "training", "The training mail"),
      side("test", "test", "The test mail"),
      html("div", {}, predictions, itemList("predictions-item", claim.files)),
    ),
    html(
      "p",
      { class: "small" },
      `Up to ${MOST_MEGABYTES} MB in all. A test file without labels can be audited, but not scored.`,
    ),
    isExample() &&
      panel(
        html("h2", {}, "Or go on with an example"),
        html("p", {}, "Someone split the built-in mail at random, and was pleased with the score."),
      ),
    reading("training", "The training mail", claim.mail),
    reading("test", "The test mail", claim.test),
  ];
}

/**
 * Draws a step on the user's files, or else on the example.
 * @param {(claim: Claim, before: {commands: string[]}[]) => Child[]} draw
 * @returns {() => Child[]}
 */
function onClaim(draw) {
  const line = (/** @type {string} */ words) =>
    html(
      "p",
      { class: "in-use" },
      html("bdi", {}, words),
      " ",
      html("a", { href: "#check/files" }, "Choose the files"),
    );
  const example = (/** @type {Reply} */ split) => {
    const sides = sidesOf(split);
    const predicted = (/** @type {Reply} */ scores) => {
      const [, table] = scores.files;
      return draw({ ...sides, files: [itemIn(scores, table.name)] }, [
        split,
        writing(scores, table),
      ]);
    };
    return [outcome({ job: "evaluate", ...sides, settings: { "allow-leaks": true } }, predicted)];
  };
  return () => {
    if (isExample()) return [line("On the example."), outcome(CARELESS_SPLIT, example)];
    if (claim.mail.length === 0) return [line("The training mail is missing.")];
    if (claim.test.length === 0) return [line("The test mail is missing.")];
    const names = Object.values(claim).flatMap((items) => items.map(({ path }) => path));
    return [line(`On ${names.join(", ")}.`), ...draw(claim, [])];
  };
}

/**
 * @param {LabRequest & {mail: Item[], test: Item[]}} request
 * @param {{commands: string[]}[]} before
 * @param {(error: Error) => Child[]} [drawFailure]
 */
function claimReport(request, before, drawFailure) {
  const draw = (/** @type {Reply<"reported">} */ reply) => {
    const { page } = reply.result;
    const hasNoTestLabels = page.kind === "audit" && "unlabelled" in page.leaked_per_label;
    const onFix = (/** @type {Fix} */ fix) => {
      const items = request.mail.concat(hasNoTestLabels ? [] : request.test);
      Object.assign(scored, { ...structuredClone(claimReading), items });
      applyFix(fix);
    };
    return [wholeReport(reply, onFix), commandsOf(...before, reply)];
  };
  return outcome(request, draw, drawFailure);
}

const claimAudit = onClaim(({ mail, test }, before) => {
  return [
    claimReport({ job: "audit", mail, test, settings: claimReading.settings }, before.slice(0, 1)),
  ];
});

const claimScore = onClaim(({ mail, test, files }, before) => {
  if (files.length > 0)
    return [
      claimReport({ job: "score", mail, test, files, settings: claimReading.settings }, before),
    ];
  const copies = (/** @type {string} */ name, /** @type {string} */ words) =>
    redrawingButton(
      { id: name, "aria-pressed": String(!!ownScoring[name]) },
      () => Object.assign(ownScoring, { "drop-leaks": false, "allow-leaks": false, [name]: true }),
      words,
    );
  const choice = actions(
    copies("drop-leaks", "Score only what it has not seen"),
    copies("allow-leaks", "Score all, marked as leaked"),
  );
  const hasChosen = ownScoring["drop-leaks"] || ownScoring["allow-leaks"];
  const refusal = (/** @type {Error} */ error) => [
    failure(error),
    error instanceof EngineError && error.isLeak && !hasChosen && choice,
  ];
  return [
    html("p", {}, "There are no predictions, so one of our classifiers is trained on this split."),
    html("div", { class: "fields" }, classifierMenu(ownScoring)),
    hasChosen ? choice : null,
    claimReport(
      { job: "evaluate", mail, test, settings: { ...claimReading.settings, ...ownScoring } },
      before,
      refusal,
    ),
  ];
});

/** @type {PageJob} */
export const CHECK_JOB = {
  id: "check",
  title: "Check a score",
  summary: "Someone claims 99%. Give their training and test files, and see what is left of it.",
  steps: [
    { id: "files", name: "Files", title: "Choose the files", draw: claimFiles },
    {
      id: "audit",
      name: "Audit",
      title: "Was the test fair?",
      invitation: "Check the split",
      draw: claimAudit,
    },
    {
      id: "score",
      name: "Score",
      title: "What is left of the score",
      invitation: "See what is left of the score",
      draw: claimScore,
    },
  ],
};
