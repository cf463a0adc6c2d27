// Makes the lesson or a challenge, or opens a challenge that was made before.

import { button, fill, html, panel } from "../../common/dom.js";
import { terminalView } from "../../common/view.js";
import { chooser } from "../chooser.js";
import { classPage } from "../class-page.js";
import { actions, foldOut, redrawingButton, tickBox } from "../controls.js";
import { freshOutcome, outcome } from "../outcome.js";
import { itemsOf, mailLine, noMail } from "../reading.js";
import { pageButton, save, saveButton } from "../saving.js";
import { labData, redraw } from "../state.js";
import { commandsOf, inputWarnings } from "../terminal.js";
import {
  contestChoice,
  contestIn,
  contestInUse,
  fileIn,
  forgetContest,
  grading,
  keepContest,
} from "./contests.js";

export const taught = noMail();
/** @type {Map<string, Reply>} By its key, each challenge made or opened in this tab. It may hold the learners' files. */
const madeContests = new Map();
/** @type {WeakSet<Item>} Mail that the instructor has agreed to hand out, though it is private. */
const released = new WeakSet();
let folderToOpen = /** @type {Item[]} */ ([]);

/**
 * Draws with the mail's settings, under a tick box if it is from a mail program's own mailbox.
 * @param {(mail: Item[], settings: Settings) => Child} draw
 */
function onTaughtMail(draw) {
  const mail = itemsOf(taught);
  const isReleased = mail.every((item) => released.has(item));
  const release = (/** @type {boolean} */ isOn) =>
    mail.forEach((item) => (isOn ? released.add(item) : released.delete(item)));
  const inspected = (/** @type {Reply<"inspected">} */ { result: { is_mailbox } }) => [
    is_mailbox &&
      tickBox(
        "allow-private",
        `${labData.controls["allow-private"]}: every learner may read it`,
        isReleased,
        release,
      ),
    draw(mail, { ...taught.settings, "allow-private": is_mailbox && isReleased }),
  ];
  const settings = { ...taught.settings, positive: undefined };
  return [mailLine(taught, "teach/mail"), outcome({ job: "inspect", mail, settings }, inspected)];
}

export function lessonMaking() {
  const draw = (/** @type {Reply<"made">} */ reply) => [
    inputWarnings(reply),
    panel(
      html(
        "p",
        "The class page has the lesson on the built-in mail. This is the lesson on the mail that you chose, in a file of its own. It shows labels, so hand it out after the challenge.",
      ),
      reply.result.is_redacted &&
        html("p", { class: "note" }, "This is a private mailbox, so the lesson quotes none of it."),
      actions(
        pageButton("open-lesson", reply.files[0].bytes, "Open the lesson"),
        saveButton({ id: "save-lesson" }, reply.files[0]),
      ),
    ),
    commandsOf(reply),
  ];
  return onTaughtMail((mail, settings) => outcome({ job: "workshop", mail, settings }, draw));
}

/** Whoever knows the seed can make the answers. It is short enough to be exact as a number in JSON. */
function secretSeed() {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
}

/** @param {Reply} reply Of making or opening a challenge. */
function acceptContest(reply) {
  const contest = contestIn(reply);
  if (fileIn(reply, "learners.zip")) madeContests.set(contest.key, reply);
  keepContest(contest);
  folderToOpen = [];
  queueMicrotask(redraw);
  return null;
}

function newChallenge() {
  return onTaughtMail((mail, chosen) => {
    const status = html("div");
    const make = (/** @type {string} */ leaks) => {
      const settings = { ...chosen, leaks, seed: secretSeed() };
      fill(status, freshOutcome({ job: "new-challenge", mail, settings }, acceptContest));
    };
    return [
      actions(
        button(
          { id: "make", class: "primary" },
          () => make(""),
          "Make a challenge, with leaks to find",
        ),
        button({ id: "make-homework" }, () => make("none"), "Make homework, with none"),
      ),
      status,
    ];
  });
}

export function contestOpening() {
  const zone = chooser(
    {
      id: "contest-folder",
      title: "Drop a challenge that you made before",
      hint: "instructor.zip, or the folder that the command wrote.",
      takes: "files",
    },
    (items) => (folderToOpen = items),
  );
  return [
    zone,
    folderToOpen.length > 0 &&
      outcome({ job: "open-challenge", files: folderToOpen }, acceptContest),
  ];
}

/**
 * @param {Contest} contest
 * @param {Reply<"graded">} reply Its first file is instructor.zip.
 */
function contestPanel(contest, reply) {
  const { has_leaks: hasLeaks, debrief, cautions } = reply.result;
  const slides = fileIn(reply, "results.html");
  const made = madeContests.get(contest.key);
  const learners = made && fileIn(made, "learners.zip");
  const file = (/** @type {Child} */ saving, /** @type {string} */ words) =>
    actions(saving, html("span", words));

  const forget = redrawingButton(
    { id: "forget-contest" },
    () => forgetContest(contest),
    "Forget its answers and rounds",
  );
  return [
    inputWarnings(made ?? { warnings: cautions }),
    panel(
      html("h2", hasLeaks ? "Your challenge" : "Your homework"),
      learners
        ? [
            file(
              button(
                { id: "save-class", class: "primary" },
                () => save({ name: "class.html", bytes: classPage(learners.bytes, { hasLeaks }) }),
                "Save the class page",
              ),
              "This is the only file to share. Save it before you close this tab.",
            ),
            file(
              saveButton({ id: "save-learners" }, learners),
              "The task sheet and tables, for those who write their own code.",
            ),
          ]
        : html(
            "p",
            "Share the class page that you saved. To save it again, open instructor.zip and learners.zip together.",
          ),
      file(
        saveButton({ id: "save-instructor" }, reply.files[0]),
        "Keep this to yourself. It holds the answers.",
      ),
      hasLeaks &&
        actions(pageButton("opening", slides?.bytes ?? "", "Show five opening slides", "#opening")),
      foldOut("debrief", "Your notes, which give the answers away", terminalView(debrief)),
      foldOut("forget", "Forget this challenge", actions(forget)),
    ),
    made && commandsOf(made),
  ];
}

export function challengeMaking() {
  const contest = contestInUse();
  const others = [newChallenge(), contestOpening()];
  if (!contest) return others;
  return [
    contestChoice(),
    outcome(grading(contest, []), (/** @type {Reply<"graded">} */ reply) =>
      contestPanel(contest, reply),
    ),
    foldOut("another", "Make or open another", others),
  ];
}
