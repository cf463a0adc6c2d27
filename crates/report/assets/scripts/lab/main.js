// Shows the choice of jobs, or the step that the address names.

import { allOf, byId, fillById, html } from "../common/dom.js";
import { offerMeanings } from "../common/glossary.js";
import { unfoldForPrint } from "../common/print.js";
import { offerTheme } from "../common/theme.js";
import { acceptDrops } from "./chooser.js";
import { classFiles } from "./class-page.js";
import { LEARN_JOB } from "./learn/job.js";
import { SCORE_JOB } from "./score/job.js";
import { labStore } from "./state.js";
import { TEACH_JOB } from "./teach/job.js";

const JOBS = [LEARN_JOB, SCORE_JOB, TEACH_JOB];
/** These are about mail that a reload forgets, and must not go on with other mail unnoticed. */
const RESTARTING = ["#score/", "#teach/lesson"];

/**
 * @param {PageJob} job
 * @param {LabStep} step
 */
const addressOf = (job, step) => `#${job.id}/${step.id}`;

/**
 * @param {PageJob} job
 * @param {LabStep} step
 */
function stepView(job, step) {
  const link = (/** @type {LabStep} */ own) =>
    html(
      "li",
      html(
        "a",
        { href: addressOf(job, own), "aria-current": own === step ? "step" : null },
        own.name,
      ),
    );
  const next = job.steps[job.steps.indexOf(step) + 1];
  const onward =
    next &&
    html(
      "p",
      { class: next.isUrged ? "onward in-view" : "onward" },
      html(
        "a",
        {
          id: "next",
          href: addressOf(job, next),
          class: next.isUrged ? "button primary" : "button",
        },
        `${next.invitation} →`,
      ),
    );
  return [
    html(
      "nav",
      { class: "steps row", "aria-label": job.title },
      html("a", { href: "#" }, "← Start"),
      html("ol", { class: "row" }, job.steps.map(link)),
    ),
    html(
      "section",
      { class: "step" },
      html("h1", { id: "title", tabindex: -1 }, step.title),
      step.draw(),
    ),
    onward,
  ];
}

function drawPlace() {
  const [jobId, stepId] = location.hash.slice(1).split("/");
  const job = JOBS.find(({ id }) => id === jobId);
  const step = job && (job.steps.find(({ id }) => id === stepId) ?? job.steps[0]);
  byId("home").hidden = Boolean(job);
  fillById("job", job && step && stepView(job, step));
  document.title = `${job ? `${step?.name} · ${job.title}` : "The lab"} · spamlab`;
}

function focusHeading() {
  const heading = allOf("h1").find((one) => one.checkVisibility());
  heading?.focus({ preventScroll: true });
}

const card = (/** @type {PageJob} */ job) =>
  html(
    "li",
    html(
      "a",
      { id: `job-${job.id}`, href: `#${job.id}`, class: "card" },
      html("b", job.title),
      html("span", job.summary),
    ),
  );

offerTheme(labStore);
unfoldForPrint();
acceptDrops();
offerMeanings();
fillById("jobs", JOBS.map(card));
addEventListener("redraw", () => {
  drawPlace();
  if (document.activeElement === document.body) focusHeading();
});
// The store has already taken in what the other tab wrote.
addEventListener("storage", drawPlace);
addEventListener("hashchange", () => {
  drawPlace();
  focusHeading();
  scrollTo(0, 0);
});
if (RESTARTING.some((start) => location.hash.startsWith(start)))
  location.replace(location.hash.split("/")[0]);
if (classFiles && !location.hash) location.replace("#learn");
drawPlace();
