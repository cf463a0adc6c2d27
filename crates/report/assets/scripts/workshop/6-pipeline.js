import { byId, fill, fillSlots, fromTemplate, html, table } from "../common/dom.js";
import {
  count,
  gapBetween,
  named,
  percent,
  percentRange,
  points,
  several,
} from "../common/figures.js";
import { isSamePipeline, judgement, leaksIn, mended, outcomeOf, tasksOf } from "./6-judging.js";

/** @import { LessonStore } from "./state.js" */
/** @typedef {ReturnType<typeof tasksOf>} Tasks */

/** From this many commits on, the page says that the drawer wears out. */
const MANY_COMMITS = 3;

/**
 * @param {LessonStore} store
 * @param {Lesson} lesson
 */
export function assemblePipeline(store, { pipelines, positive, held_out }) {
  const skipped = "skipped" in pipelines && pipelines.skipped;
  fillSlots(byId("pipeline"), { skipped });
  if ("skipped" in pipelines) {
    byId("pipeline").classList.add("answered");
    return;
  }
  describeSetUp(pipelines, held_out.labels.length > 2 ? positive : null);
  offerDecisions(store, pipelines);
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
    fill(
      byId("flow"),
      stepsOf(pipeline, pipelines).map((step) =>
        html("li", { class: step.startsWith("split") && "split" }, step),
      ),
    );
    byId("published").textContent = percent(outcome.published);
    byId("drawer").textContent = isOpen ? percent(outcome.drawer) : "locked";
    byId("drawer").classList.toggle("locked", !isOpen);
    byId("commit").textContent = isOpen ? "Committed" : "Commit, and open the drawer";
    byId("commit").setAttribute("aria-disabled", String(isOpen));
    fill(byId("debrief"), [isOpen && debrief(outcome, pipelines, tasks)]);
    fill(byId("commits"), [committed.length > 0 && commitLog(committed, pipelines)]);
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
    messages: count(pipelines.messages),
    drawerMessages: count(pipelines.drawer_messages),
    earlierAccuracy: count(pipelines.earlier_filter_accuracy),
    words: count(pipelines.words),
    tries: count(pipelines.tries),
    hasImbalance: pipelines.has_imbalance,
    combinations: count(pipelines.outcomes.length),
    drawers: count(pipelines.drawers),
    singledOut: singledOut !== null && named(singledOut),
    shortened: pipelines.shortened > 0 && several(pipelines.shortened, "long message"),
    lacksTime: pipelines.unavailable.time,
  });
}

/**
 * @param {LessonStore} store
 * @param {PipelineResults} pipelines
 */
function offerDecisions(store, { unavailable }) {
  for (const option of byId("decisions").querySelectorAll("input")) {
    const decision = /** @type {keyof Pipeline} */ (option.name);
    const obstacle = decision === "split" && unavailable[option.value];
    if (obstacle) {
      option.disabled = true;
      option.nextElementSibling?.append(html("small", {}, `Not here: ${obstacle}.`));
    }
    option.addEventListener("change", () =>
      store.update({ pipeline: { ...store.get().pipeline, [decision]: option.value } }),
    );
    store.view(
      ["pipeline"],
      ({ pipeline }) => (option.checked = pipeline[decision] === option.value),
    );
  }
}

/**
 * What a pipeline does, in order.
 * @param {Pipeline} pipeline
 * @param {PipelineResults} pipelines
 */
function stepsOf({ balance, words, verdict, split, tries }, pipelines) {
  const at = (/** @type {"before" | "after"} */ when) => [
    ...(balance === when ? ["balance"] : []),
    ...(words === when ? ["choose words"] : []),
  ];
  const splits = {
    random: "at random",
    similar: "with families on one side",
    sender: "by sender",
    time: "by time",
  };
  const reports = {
    first: "one try",
    best: `the best of ${pipelines.tries}`,
    mean: `the mean of ${pipelines.tries}`,
  };
  return [
    verdict === "kept" ? "keep the verdict" : "remove the verdict",
    ...at("before"),
    `split ${splits[split]}`,
    ...at("after"),
    `report ${reports[tries]}`,
  ];
}

/**
 * @param {PipelineOutcome} outcome
 * @param {PipelineResults} pipelines
 * @param {Tasks} tasks
 */
function debrief(outcome, pipelines, tasks) {
  const { published, drawer, interval } = outcome;
  const leaks = leaksIn(pipelines, outcome);
  const met = Object.values(tasks).filter(({ isMetBy }) => isMetBy(outcome));
  return fromTemplate("debrief-template", {
    published: percent(published),
    drawer: percent(drawer),
    gap: points(published, drawer),
    interval: percentRange(interval),
    judgement: judgement(pipelines, outcome),
    faults: leaks.length > 0 && pricedLeaks(outcome, pipelines, leaks),
    hasSeveralLeaks: leaks.length > 1,
    done: met.map(({ title }) => html("p", { class: "done" }, `Task done: ${title}.`)),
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
    const from = outcomeOf(pipelines, without).published;
    const to = alone.published;
    return fromTemplate("fault-template", {
      fault: fault(alone),
      lead: decision === "balance" ? "With your split, that alone" : "That alone",
      from: percent(from),
      to: percent(to),
      gap: points(to, from),
      isLoss: gapBetween(to, from) < 0,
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
    percent(one.published),
    percent(one.drawer),
    points(one.published, one.drawer),
  ]);
  return fromTemplate("commits-template", {
    table: table(["Your commits", "Published", "Drawer", "Gap"], rows),
    manyTimes: committed.length >= MANY_COMMITS && count(committed.length),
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
      `${percent(one.published)} published, ${percent(one.drawer)} in the drawer.`;
    let status = committed.length > 0 ? `Not yet. ${hint}` : "";
    if (own) status = `Done: ${result(own)}`;
    else if (showAnswers)
      status = `One answer: ${stepsOf(answer, pipelines).join(", ")}. ${result(answer)}`;
    byId(`task-${name}`).textContent = status;
    byId(`task-${name}`).classList.toggle("done", own !== undefined);
  }
}
