import { html, panel } from "../../common/dom.js";
import { count } from "../../common/figures.js";
import { prose } from "../../common/glossary.js";
import { classFiles, isHomework } from "../class-page.js";
import { actions, foldOut } from "../controls.js";
import { outcome } from "../outcome.js";
import { BUILT_IN } from "../reading.js";
import { pageButton, saveButton } from "../saving.js";
import { exercises } from "./exercises.js";
import { firstRound } from "./filter.js";
import { handIn } from "./hand-in.js";
import { hunt, inSecondRound, stillToJudge } from "./hunt.js";
import { questions } from "./questions.js";
import { trainingTable } from "./table.js";
import { onTask, otherTask } from "./task.js";

/** @param {TeamTask} task */
function rulesAndMail(task) {
  const rules = [
    `Build a filter from ${count(task.rows)} messages with labels.`,
    "We will test it on sealed mail. Claim its accuracy: how much will it get right?",
    "Your points are its real accuracy. You lose some if your claim is far from that.",
    !isHomework && "If the training mail misleads your filter, you rank lower.",
  ];
  const items = rules.map((rule) => rule && html("li", prose(rule)));
  return [panel(html("ol", { class: "rules" }, items)), trainingTable(task)];
}

function filesForPython() {
  const bytes = classFiles?.upload?.files[0].bytes;
  const saving = bytes && saveButton({ id: "save-learners" }, { name: "learners.zip", bytes });
  return saving && foldOut("for-python", "Do you prefer Python?", actions(saving));
}

function lessonStep() {
  const draw = (/** @type {Reply<"made">} */ { files }) =>
    actions(pageButton("open-lesson", files[0].bytes, "Open the lesson in a new tab"));
  return [
    prose("The lesson explains the challenge, so play that first."),
    outcome({ job: "workshop", mail: [BUILT_IN] }, draw),
  ];
}

/** @type {LabStep} */
const FIRST_QUESTIONS = {
  id: "before",
  name: "Questions",
  title: "Five quick questions",
  draw: onTask((task) =>
    questions(task, 0, () => prose("Thank you. These answers earn no points.")),
  ),
};

/** @param {TeamTask} task */
function lastLine(task) {
  return (
    !task.solo && [
      prose("Send your line once more. It now holds these answers too."),
      handIn(task, 2),
    ]
  );
}

/** @type {LabStep[]} */
const FIRST_ROUND = [
  {
    id: "look",
    name: "Look",
    title: "Your task",
    invitation: "Go to the challenge",
    draw: () => [onTask(rulesAndMail)(), filesForPython() || otherTask()],
  },
  {
    id: "first",
    name: "Round 1",
    title: "Build a filter",
    invitation: "Build a filter",
    isUrged: true,
    draw: onTask(firstRound),
  },
  {
    id: "first-line",
    name: "Hand in",
    title: "Hand in your filter",
    invitation: "Hand it in",
    draw: onTask((task) => handIn(task, 1)),
  },
];

/** @type {LabStep[]} */
const AFTER_THE_REVEAL = [
  {
    id: "second",
    name: "Round 2",
    title: "What misled your filter?",
    invitation: "Later: round 2",
    draw: onTask(inSecondRound(hunt)),
  },
  {
    id: "second-line",
    name: "Hand in again",
    title: "Hand in your second filter",
    invitation: "Hand it in",
    draw: onTask(inSecondRound((task) => [stillToJudge(task), handIn(task, 2)])),
  },
  {
    id: "lesson",
    name: "Lesson",
    title: "The lesson",
    invitation: "Later: the lesson",
    draw: lessonStep,
  },
  {
    id: "after",
    name: "Questions again",
    title: "Five more questions",
    invitation: "After the lesson: five questions",
    draw: onTask((task) => questions(task, 1, () => lastLine(task))),
  },
  {
    id: "exercises",
    name: "Exercises",
    title: "Four exercises",
    invitation: "The exercises",
    draw: exercises,
  },
];

/** @type {PageJob} */
export const LEARN_JOB = {
  id: "learn",
  title: "Learn",
  summary: "Build a spam filter and claim its score. Then take the lesson and its exercises.",
  steps: isHomework ? FIRST_ROUND : [FIRST_QUESTIONS, ...FIRST_ROUND, ...AFTER_THE_REVEAL],
};
