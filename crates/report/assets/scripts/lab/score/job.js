import { html } from "../../common/dom.js";
import { actions, fieldRow, redrawingButton } from "../controls.js";
import { mailChoice, mailLine, whatWasRead } from "../reading.js";
import { beforeAndAfter, reportWithFixes } from "./fixes.js";
import { outputs } from "./outputs.js";
import { threeScores } from "./results.js";
import {
  classifierAlone,
  classifierMenu,
  forgetSettings,
  onMail,
  scored,
  scoringControls,
  shown,
  splitMail,
} from "./settings.js";
import { splitQuestion, splitScore, unlessUnlabelled } from "./split.js";
import { typedVerdict } from "./verdict.js";

/** @param {() => Child} draw */
const underMailLine = (draw) => () => [mailLine(scored, "score/mail"), draw()];

/**
 * One of a step's views, under the buttons that choose it.
 * @param {keyof typeof shown} step
 * @param {Record<string, [name: string, draw: () => Child]>} views
 */
function chosenView(step, views) {
  const buttons = Object.entries(views).map(([id, [name]]) =>
    redrawingButton(
      { id: `view-${id}`, "aria-pressed": shown[step] === id },
      () => (shown[step] = id),
      name,
    ),
  );
  return [actions(buttons), views[shown[step]][1]()];
}

function mailStep() {
  const read = () => {
    const split = splitMail();
    if (!split) return null;
    return [
      html("h3", "The training mail"),
      whatWasRead("training", split.mail, scored),
      html("h3", "The test mail"),
      whatWasRead("test", split.test, scored, (error) => unlessUnlabelled(split, error)),
    ];
  };
  const [zone, summary] = mailChoice(scored, forgetSettings, read);
  return [zone, splitQuestion(), summary];
}

function scoresStep() {
  const split = splitMail();
  const report = () => [scoringControls(), reportWithFixes(onMail("evaluate"))];
  const views = () =>
    chosenView("scores", {
      three: ["Three scores", threeScores],
      report: ["The full report", report],
    });
  return [beforeAndAfter(), split ? splitScore(split) : views()];
}

function leaksStep() {
  const split = splitMail();
  if (split) return reportWithFixes({ job: "audit", ...split });
  const report = (/** @type {"audit" | "leaks"} */ job) => () => [
    fieldRow(classifierMenu()),
    reportWithFixes(onMail(job, classifierAlone())),
  ];
  return chosenView("leaks", {
    audit: ["Leaks in this mail", report("audit")],
    leaks: ["What each kind would add", report("leaks")],
  });
}

function useStep() {
  return [
    fieldRow(classifierMenu()),
    chosenView("use", {
      message: ["Try a message", typedVerdict],
      save: ["Save your work", outputs],
    }),
  ];
}

/** @type {PageJob} */
export const SCORE_JOB = {
  id: "score",
  title: "Score mail",
  summary: "See a filter's real score on your mail or ours. Or check a score that someone claims.",
  steps: [
    { id: "mail", name: "Mail", title: "Choose the mail", draw: mailStep },
    {
      id: "scores",
      name: "Scores",
      title: "The scores",
      invitation: "Score it",
      isUrged: true,
      draw: underMailLine(scoresStep),
    },
    {
      id: "leaks",
      name: "Leaks",
      title: "The leaks",
      invitation: "Look for leaks",
      isUrged: true,
      draw: underMailLine(leaksStep),
    },
    {
      id: "use",
      name: "Use",
      title: "Use the filter",
      invitation: "Try it, or save it",
      isUrged: true,
      draw: underMailLine(useStep),
    },
  ],
};
