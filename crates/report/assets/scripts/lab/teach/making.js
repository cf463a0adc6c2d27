// Makes the lesson or a challenge, or opens a challenge that was made before.

import { button, fill, html } from "../../common/dom.js";
import { several } from "../../common/figures.js";
import { chooser } from "../chooser.js";
import { contestFolder, contestIn } from "../contest.js";
import { actions, redrawingButton, foldOut, panel, tickBox } from "../controls.js";
import { failure, freshOutcome, outcome } from "../outcome.js";
import { itemsOf, mailLine, noMail } from "../reading.js";
import { pageButton, saveButton } from "../saving.js";
import { labData, redraw } from "../state.js";
import { commandsOf, inputWarnings, terminalView } from "../terminal.js";
import {
  contestInUse,
  contestMenu,
  forgetContest,
  keepContest,
  storageWarning,
} from "./contests.js";

export const taught = noMail();
/** @type {Map<string, Reply>} By its key, each challenge made since the page was opened. It holds the learners' files. */
export const madeContests = new Map();
/** @type {WeakSet<Item>} Mail that the instructor has agreed to hand out, though it is private. */
const released = new WeakSet();
let folderToOpen = /** @type {Item[]} */ ([]);

/**
 * Draws with the mail's settings, under a tick box if it is from a mail program's own mailbox.
 * @param {(mail: Item[], settings: Settings) => Child[]} draw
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
    ...draw(mail, { ...taught.settings, "allow-private": is_mailbox && isReleased }),
  ];
  const settings = { ...taught.settings, positive: undefined };
  return [mailLine(taught, "teach/mail"), outcome({ job: "inspect", mail, settings }, inspected)];
}

export function lessonMaking() {
  const draw = (/** @type {Reply<"made">} */ reply) => [
    ...inputWarnings(reply),
    panel(
      html(
        "p",
        {},
        "Seven chapters in one file, which opens with a double click. Hand it out after the challenge.",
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
  return onTaughtMail((mail, settings) => [outcome({ job: "workshop", mail, settings }, draw)]);
}

/** Whoever knows the seed can make the answers. It is short enough to be exact as a number in JSON. */
function secretSeed() {
  return String(crypto.getRandomValues(new BigUint64Array(1))[0] >> 11n);
}

/**
 * A button that makes a challenge.
 * @param {string} id
 * @param {string} words
 * @param {Contest} [earlier] Makes this one again, for its learners' files.
 */
function newChallenge(id, words, earlier) {
  const status = html("div");
  const accept = (/** @type {Reply} */ reply) => {
    const contest = contestIn(reply);
    if (earlier && contest.key !== earlier.key)
      return [
        failure(
          new Error("That gives another challenge. Choose the mail that this one was made from."),
        ),
      ];
    madeContests.set(contest.key, reply);
    keepContest(contest);
    queueMicrotask(redraw);
    return [];
  };
  return onTaughtMail((mail, settings) => {
    const make = () => {
      const seed = earlier ? String(JSON.parse(earlier.key).seed) : secretSeed();
      /** @type {LabRequest} */
      const request = { job: "new-challenge", mail, settings: { ...settings, seed } };
      fill(status, [freshOutcome(request, accept)]);
    };
    return [
      actions(
        button(
          { id, class: !contestInUse() && "primary" },
          make,
          `${words} from ${taught.items.length > 0 ? "this" : "the built-in"} mail`,
        ),
      ),
      status,
    ];
  });
}

export function contestChoice() {
  const accept = (/** @type {Reply} */ reply) => {
    folderToOpen = [];
    keepContest(contestIn(reply));
    queueMicrotask(redraw);
    return [];
  };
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
    folderToOpen.length > 0 && outcome({ job: "open-challenge", files: folderToOpen }, accept),
  ];
}

/**
 * @param {Contest} contest
 * @param {(reply: Reply<"opened">) => Child[]} draw The reply's first file is instructor.zip.
 */
export function onOpened(contest, draw) {
  return outcome({ job: "open-challenge", files: [contestFolder(contest)] }, draw);
}

/** @param {Contest} contest */
function contestPanel(contest) {
  const made = madeContests.get(contest.key);
  const file = (/** @type {Child} */ saving, /** @type {string} */ words) =>
    actions(saving, html("span", {}, words));
  return onOpened(contest, (reply) => {
    const { training_messages, sealed_messages, debrief } = reply.result;
    const sizes = `${several(training_messages, "row")} to train on, and ${several(sealed_messages, "sealed message")}.`;
    return [
      ...(made ? inputWarnings(made) : []),
      ...inputWarnings(reply),
      panel(
        html("h2", {}, "Your challenge"),
        html("p", {}, sizes),
        made
          ? file(
              saveButton({ id: "save-learners", class: "primary" }, made.files[0]),
              "Hand this out, with the lab. Save it now: it holds mail, so the lab does not keep it.",
            )
          : foldOut(
              "remake",
              "Lost learners.zip? The lab keeps no mail, but can make it again",
              ...newChallenge("make-again", "Make it again", contest),
            ),
        file(
          saveButton({ id: "save-instructor" }, reply.files[0]),
          "Keep this to yourself. It holds the answers.",
        ),
        foldOut("debrief", "Your notes, which give the answers away", terminalView(debrief)),
        foldOut(
          "forget",
          "Forget this challenge",
          html("p", {}, "This browser keeps its answers and rounds until you do."),
          actions(
            redrawingButton(
              { id: "forget-contest" },
              forgetContest,
              "Forget its answers and rounds",
            ),
          ),
        ),
      ),
      made && commandsOf(made),
    ];
  });
}

export function challengeMaking() {
  const contest = contestInUse();
  const lead = html(
    "p",
    {},
    "Teams build a filter from mail with traps in it, and are graded on sealed mail.",
  );
  if (!contest) return [lead, ...newChallenge("make", "Make a challenge"), ...contestChoice()];
  return [
    storageWarning(),
    contestMenu(),
    contestPanel(contest),
    foldOut(
      "another",
      "Make or open another",
      ...newChallenge("make", "Make another"),
      ...contestChoice(),
    ),
  ];
}
