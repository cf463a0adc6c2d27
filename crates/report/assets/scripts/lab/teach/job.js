import { mailChoice } from "../reading.js";
import { teamGrading } from "./grading.js";
import { challengeMaking, lessonMaking, taught } from "./making.js";

/** @type {PageJob} */
export const TEACH_JOB = {
  id: "teach",
  title: "Teach",
  summary: "Make one page for your class. Grade the teams, and show the reveal.",
  steps: [
    {
      id: "mail",
      name: "Mail",
      title: "Choose the workshop's mail",
      draw: () => mailChoice(taught),
    },
    {
      id: "challenge",
      name: "Challenge",
      title: "The challenge",
      invitation: "Use this mail",
      isUrged: true,
      draw: challengeMaking,
    },
    {
      id: "grade",
      name: "Grade",
      title: "Grade the teams",
      invitation: "Grade the teams",
      draw: teamGrading,
    },
    {
      id: "lesson",
      name: "Lesson",
      title: "The lesson",
      invitation: "Make the lesson from your own mail",
      draw: lessonMaking,
    },
  ],
};
