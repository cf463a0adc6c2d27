// What a pipeline's figures say about it, and whether it meets the chapter's two tasks.

import { gapBetween, percent } from "../common/figures.js";

/** In points. Almost any score lies inside a wider interval. */
const WIDEST_USEFUL = 20;
const DECISIONS = /** @type {const} */ (["balance", "words", "verdict", "split", "tries"]);

/**
 * @param {Pipeline} one
 * @param {Pipeline} other
 */
export function isSamePipeline(one, other) {
  return DECISIONS.every((decision) => one[decision] === other[decision]);
}

/**
 * @param {Pipelines} pipelines
 * @param {Pipeline} pipeline
 */
export function outcomeOf({ outcomes }, pipeline) {
  const outcome = outcomes.find((one) => isSamePipeline(one, pipeline));
  if (!outcome) throw new Error("a pipeline was offered that was never run");
  return outcome;
}

/**
 * Each leak in a pipeline, with the change that mends it.
 * @param {Outcome} outcome
 * @returns {{fault: string, mend: Partial<Pipeline>}[]}
 */
export function leaksIn({ balance, words, verdict, split, tries, copied }) {
  /** @type {[boolean, string, Partial<Pipeline>][]} */
  const possible = [
    [
      balance === "before",
      "Balancing first changes the test set's mix of labels, and a random split would deal the " +
        "added copies to both sides.",
      { balance: "after" },
    ],
    [words === "before", "The words were chosen with the test labels in view.", { words: "after" }],
    [
      verdict === "kept",
      "The filter could read the earlier verdict, which new mail lacks.",
      { verdict: "removed" },
    ],
    [
      split === "random" && copied > 0,
      `Split at random, ${percent(copied)} of the test set had a near copy in training.`,
      { split: "similar" },
    ],
    // There is only one split by time, so there is nothing to choose among.
    [
      tries === "best" && split !== "time",
      "The test score itself chose which try to report.",
      { tries: "mean" },
    ],
  ];
  return possible.filter(([isThere]) => isThere).map(([, fault, mend]) => ({ fault, mend }));
}

/**
 * Where the published score lies against the drawer's interval.
 * @param {Outcome} outcome
 */
function standingOf({ published, interval: [low, high] }) {
  if (gapBetween(published, high) > 0) return "above";
  return gapBetween(published, low) < 0 ? "below" : "inside";
}

/** @param {Outcome} outcome */
export function judgement(outcome) {
  const [standing, hasLeaks] = [standingOf(outcome), leaksIn(outcome).length > 0];
  if (standing === "inside") {
    if (gapBetween(outcome.interval[1], outcome.interval[0]) > WIDEST_USEFUL) {
      return "Your score is inside that interval, but so is almost any: there is too little mail to tell.";
    }
    return hasLeaks
      ? "Your score is inside that interval, but with a leak in the pipeline you could not have counted on it."
      : "Your score is inside that interval, and nothing leaked. It is a score to trust, for mail like the drawer's.";
  }
  const claim = `You published ${standing === "above" ? "more" : "less"} than the filter delivers.`;
  if (outcome.split === "sender" || outcome.split === "time") {
    const tested = outcome.split === "sender" ? "strangers" : "later mail";
    return `${claim} This split tests on ${tested} alone, and the drawer holds mail of every kind.`;
  }
  return hasLeaks ? claim : `${claim} Nothing leaked, but a test set has luck of its own.`;
}

/**
 * For each task, its best answer, a hint, and what meets it.
 * @param {Pipelines} pipelines
 */
export function tasksOf({ outcomes }) {
  const miss = (/** @type {Outcome} */ one) => Math.abs(gapBetween(one.published, one.drawer));
  const highest = outcomes.reduce((best, one) => (one.published > best.published ? one : best));
  const clean = outcomes.filter((one) => leaksIn(one).length === 0);
  const truest = clean.reduce((best, one) => (miss(one) < miss(best) ? one : best));
  return {
    highest: {
      title: "the highest published score",
      answer: highest,
      hint: `${percent(highest.published)} can be had.`,
      isMetBy: (/** @type {Outcome} */ one) => gapBetween(one.published, highest.published) >= 0,
    },
    truest: {
      title: "a truthful score",
      answer: truest,
      hint: "Each commit lists its leaks.",
      isMetBy: (/** @type {Outcome} */ one) =>
        clean.includes(one) && (standingOf(one) === "inside" || miss(one) <= miss(truest)),
    },
  };
}
