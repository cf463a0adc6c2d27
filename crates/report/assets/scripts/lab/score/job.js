import { mailChoice, mailLine } from "../reading.js";
import { outputs } from "./outputs.js";
import { leakReport, scoreReport, threeScores } from "./results.js";
import { scored } from "./settings.js";
import { typedVerdict } from "./verdict.js";

/** @param {() => Child[]} draw */
const underMailLine = (draw) => () => [mailLine(scored, "score/mail"), ...draw()];

/** @type {PageJob} */
export const SCORE_JOB = {
  id: "score",
  title: "Score my mail",
  summary: "Train a filter on your own mail, or on ours. See its real score and its mistakes.",
  steps: [
    { id: "mail", name: "Mail", title: "Choose the mail", draw: () => mailChoice(scored) },
    {
      id: "scores",
      name: "Scores",
      title: "One filter, three scores",
      invitation: "Score it",
      draw: underMailLine(threeScores),
    },
    {
      id: "report",
      name: "Report",
      title: "The report",
      invitation: "See the full report",
      draw: underMailLine(scoreReport),
    },
    {
      id: "audit",
      name: "Audit",
      title: "The audit",
      invitation: "Look for leaks in this mail",
      draw: underMailLine(() => leakReport("audit")),
    },
    {
      id: "leaks",
      name: "Leaks",
      title: "What each leak is worth",
      invitation: "See what each leak is worth",
      draw: underMailLine(() => leakReport("leaks")),
    },
    {
      id: "message",
      name: "Try it",
      title: "Try a message",
      invitation: "Try a message of your own",
      draw: underMailLine(typedVerdict),
    },
    {
      id: "save",
      name: "Save",
      title: "Take it with you",
      invitation: "Save your work",
      draw: underMailLine(outputs),
    },
  ],
};
