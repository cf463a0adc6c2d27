import { foldOut } from "../controls.js";
import { firstTry } from "./attempt.js";
import { mending } from "./mending.js";
import { trainingTable } from "./table.js";
import { playing, taskChoice, taskRules } from "./team.js";

/**
 * Until a challenge is open, every step asks for it.
 * @param {(task: TeamTask) => Child[]} draw
 */
const onTask = (draw) => () => (playing.task ? draw(playing.task) : taskChoice());

/** @type {PageJob} */
export const PLAY_JOB = {
  id: "play",
  title: "Play the challenge",
  summary: "Build a filter for your team, claim its score, and hand it in.",
  isWaiting: () => !playing.task,
  steps: [
    {
      id: "open",
      name: "Open",
      title: "Open the challenge",
      draw: () =>
        playing.task
          ? [
              taskRules(playing.task),
              foldOut("other-task", "Open another challenge", ...taskChoice()),
            ]
          : taskChoice(),
    },
    {
      id: "look",
      name: "Look",
      title: "The mail to learn from",
      invitation: "Look at the mail",
      draw: onTask(trainingTable),
    },
    {
      id: "first",
      name: "First try",
      title: "Your first filter",
      invitation: "Build a filter",
      draw: onTask(firstTry),
    },
    {
      id: "improve",
      name: "Second round",
      title: "The second round",
      invitation: "Later: the second round",
      isAside: true,
      draw: onTask(mending),
    },
  ],
};
