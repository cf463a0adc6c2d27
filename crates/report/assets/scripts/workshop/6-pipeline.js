import {
  button,
  byId,
  fill,
  fillById,
  fillSlots,
  fromTemplate,
  html,
  table,
} from "../common/dom.js";
import { gapBetween, named, percent, percentRange, points, several } from "../common/figures.js";
import { isSamePipeline, leaksIn, mended, outcomeOf, standingOf, tasksOf } from "./6-judging.js";
import { store } from "./state.js";

/** @typedef {ReturnType<typeof tasksOf>} Tasks */

/** From this many commits on, the page says that sealed mail wears out. */
const MANY_COMMITS = 3;

/** @param {Lesson} lesson */
export function assemblePipeline({ pipelines, positive, held_out }) {
  const skipped = "skipped" in pipelines && pipelines.skipped;
  fillSlots(byId("pipeline"), { skipped });
  if ("skipped" in pipelines) {
    byId("pipeline").classList.add("answered");
    return;
  }
  describeSetUp(pipelines, held_out.labels.length > 2 ? positive : null);
  offerDecisions(pipelines);
  const tasks = tasksOf(pipelines);
  byId("commit").addEventListener("click", () => {
    const { pipeline, commits } = store.get();
    if (!commits.some((one) => isSamePipeline(one, pipeline)))
      store.update({ commits: [...commits, pipeline] });
    // The button is at hand from every decision, so what it brings may be screens away.
    byId("debrief").scrollIntoView({ block: "nearest" });
  });
  store.view(["pipeline", "commits", "showAnswers"], ({ pipeline, commits, showAnswers }) => {
    const outcome = outcomeOf(pipelines, pipeline);
    const committed = commits.map((one) => outcomeOf(pipelines, one));
    const isOpen = committed.includes(outcome);
    fillById("claimed", percent(outcome.claimed));
    fillById("sealed", isOpen ? percent(outcome.sealed) : "sealed");
    byId("sealed").classList.toggle("locked", !isOpen);
    fillById("commit", isOpen ? "Claimed" : "Claim it, and break the seal");
    byId("commit").ariaDisabled = String(isOpen);
    fillById("debrief", isOpen && debrief(outcome, pipelines));
    fillById("commits", committed.length > 0 && commitLog(committed, pipelines));
    drawTasks(committed, pipelines, tasks, showAnswers);
    byId("pipeline").classList.toggle("answered", commits.length > 0 || showAnswers);
  });
}

/**
 * @param {PipelineResults} pipelines
 * @param {string | null} singledOut The label that is told from the rest, if there are several.
 */
function describeSetUp(pipelines, singledOut) {
  fillSlots(byId("workbench"), {
    messages: pipelines.messages,
    sealedMessages: pipelines.sealed_messages,
    earlierAccuracy: pipelines.earlier_filter_accuracy,
    words: pipelines.words,
    tries: pipelines.tries,
    combinations: pipelines.outcomes.length,
    sealedShares: pipelines.sealed_shares,
    singledOut: singledOut !== null && named(singledOut),
    shortened: pipelines.shortened > 0 && several(pipelines.shortened, "long message"),
    lacksTime: pipelines.unavailable.time,
  });
}

/** @param {PipelineResults} pipelines */
function offerDecisions({ unavailable }) {
  const decide = (/** @type {string} */ decision, /** @type {string} */ value) =>
    store.update({ pipeline: { ...store.get().pipeline, [decision]: value } });
  for (const menu of byId("decisions").querySelectorAll("select")) {
    for (const option of [...menu.options].filter(({ value }) => unavailable[value])) {
      option.disabled = true;
      option.append(` (${unavailable[option.value]})`);
    }
    menu.addEventListener("change", () => decide(menu.name, menu.value));
    const decision = /** @type {keyof Pipeline} */ (menu.name);
    store.view(["pipeline"], ({ pipeline }) => (menu.value = pipeline[decision]));
  }
  const movable = /** @type {const} */ (["verdict", "balance", "words"]);
  const moves = movable.map((decision) =>
    byId(`step-${decision}`).appendChild(html("span", { class: "moves actions" })),
  );
  store.view(["pipeline"], ({ pipeline }) => {
    const isAfter = (/** @type {keyof Pipeline} */ decision) => pipeline[decision] === "after";
    const order = [
      ...movable.filter((one) => !isAfter(one)),
      "split",
      ...movable.filter(isAfter),
      "tries",
    ];
    const focused = document.activeElement;
    byId("decisions").append(...order.map((decision) => byId(`step-${decision}`)));
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    movable.forEach((decision, place) => {
      const [unused, used] = decision === "verdict" ? ["removed", "kept"] : ["never", "before"];
      const isUsed = pipeline[decision] !== unused;
      const offer = (
        /** @type {string} */ action,
        /** @type {string} */ value,
        /** @type {string} */ words,
      ) => button({ id: `${action}-${decision}` }, () => decide(decision, value), words);
      const move = isAfter(decision)
        ? offer("move", "before", "↑ Before the split")
        : offer("move", "after", "↓ After the split");
      byId(`step-${decision}`).classList.toggle("unused", !isUsed);
      fill(
        moves[place],
        isUsed && decision !== "verdict" && move,
        isUsed ? offer("use", unused, "Skip it") : offer("use", used, "Use it"),
      );
    });
  });
}

/**
 * What a pipeline does, in order.
 * @param {Pipeline} pipeline
 * @param {PipelineResults} pipelines
 */
function stepsOf({ balance, words, verdict, split, tries }, pipelines) {
  const at = (/** @type {"before" | "after"} */ when) => [
    balance === when && "balance",
    words === when && "choose words",
  ];
  const splits = {
    random: "at random",
    similar: "with families on one side",
    sender: "by sender",
    time: "by time",
  };
  const reports = {
    first: "one try",
    best: `the best of ${pipelines.tries} tries`,
    mean: `the mean of ${pipelines.tries} tries`,
  };
  return [
    verdict === "kept" && "add a marker",
    ...at("before"),
    `split ${splits[split]}`,
    ...at("after"),
    reports[tries],
  ].filter(Boolean);
}

/**
 * @param {PipelineOutcome} outcome
 * @param {PipelineResults} pipelines
 */
function debrief(outcome, pipelines) {
  const { claimed, sealed, interval } = outcome;
  const leaks = leaksIn(pipelines, outcome);
  return fromTemplate("debrief-template", {
    claimed: percent(claimed),
    sealed: percent(sealed),
    gap: points(claimed, sealed),
    interval: percentRange(interval),
    standing: standingOf(outcome),
    faults: leaks.length > 0 && pricedLeaks(outcome, pipelines, leaks),
  });
}

/**
 * Near 100% one leak hides another, so each is priced with the others mended.
 * @param {PipelineOutcome} outcome
 * @param {PipelineResults} pipelines
 * @param {import("./6-judging.js").Leak[]} leaks
 */
function pricedLeaks(outcome, pipelines, leaks) {
  const clean = mended(pipelines, outcome, leaks);
  return leaks.map(({ decision, fault }) => {
    // What balancing first is worth depends on the split, so that stays the learner's own.
    const without = decision === "balance" ? { ...clean, split: outcome.split } : clean;
    const alone = outcomeOf(pipelines, { ...without, [decision]: outcome[decision] });
    const from = outcomeOf(pipelines, without).claimed;
    const to = alone.claimed;
    return fromTemplate("fault-template", {
      fault: fault(alone),
      from: percent(from),
      to: percent(to),
      gap: points(to, from),
      isHigher: gapBetween(to, from) > 0,
    });
  });
}

/**
 * @param {PipelineOutcome[]} committed
 * @param {PipelineResults} pipelines
 */
function commitLog(committed, pipelines) {
  const rows = committed.map((one) => [
    stepsOf(one, pipelines).join(" → "),
    percent(one.claimed),
    percent(one.sealed),
    points(one.claimed, one.sealed),
  ]);
  return fromTemplate("commits-template", {
    table: table(["Your pipelines", "Claim", "Sealed", "Gap"], rows),
    manyTimes: committed.length >= MANY_COMMITS,
  });
}

/**
 * @param {PipelineOutcome[]} committed
 * @param {PipelineResults} pipelines
 * @param {Tasks} tasks
 * @param {boolean} showAnswers
 */
function drawTasks(committed, pipelines, tasks, showAnswers) {
  for (const [name, { answer, hint, isMetBy, merit }] of Object.entries(tasks)) {
    const own = committed.filter(isMetBy).sort((a, b) => merit(b) - merit(a))[0];
    const result = (/** @type {PipelineOutcome} */ one) =>
      `${percent(one.claimed)} claimed, ${percent(one.sealed)} on sealed mail.`;
    let status = committed.length > 0 ? `Not yet. ${hint}` : "";
    if (own) status = `Done: ${result(own)}`;
    else if (showAnswers)
      status = `One answer: ${stepsOf(answer, pipelines).join(", ")}. ${result(answer)}`;
    fillById(`task-${name}`, status);
    byId(`task-${name}`).classList.toggle("done", own !== undefined);
  }
}
