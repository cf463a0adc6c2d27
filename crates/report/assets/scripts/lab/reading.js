// Choosing mail, and seeing what was read.

import { mailCards } from "../common/cases.js";
import { aside, chip, html, mailText, panel } from "../common/dom.js";
import { count, several } from "../common/figures.js";
import { warning } from "../report/scores.js";
import { addItems, chooser, itemList } from "./chooser.js";
import { foldOut, menu } from "./controls.js";
import { corrections } from "./corrections.js";
import { failure, outcome } from "./outcome.js";
import { removedTexts } from "./removal.js";
import { commandsOf, inputWarnings } from "./terminal.js";
import { MOST_MEGABYTES } from "./uploads.js";

/** @import { Offers } from "./controls.js" */

/** @type {Item} */
export const BUILT_IN = { path: "builtin" };
const MOST_LEFT_OUT = 10;
const MOST_LABELS_SHOWN = 24;

/** @returns {ChosenMail} */
export function noMail() {
  return { items: [], settings: {} };
}

/** @param {ChosenMail} mail */
export function itemsOf({ items }) {
  return items.length > 0 ? items : [BUILT_IN];
}

/**
 * A whole step: the drop zone, and what was read.
 * @param {ChosenMail} mail
 * @param {() => void} [onOtherMail]
 * @param {() => Child} [drawRead] In place of one summary of all the mail.
 */
export function mailChoice(mail, onOtherMail, drawRead) {
  const hasOwn = mail.items.length > 0;
  const identity = mail.items.map(({ upload, path, label }) => [upload?.id, path, label]).join();
  if (identity !== (mail.identity ?? "")) {
    Object.assign(mail, {
      identity,
      settings: hasOwn ? { ...mail.settings, positive: "" } : {},
    });
    onOtherMail?.();
  }
  const zone = chooser(
    {
      id: "mail",
      title: hasOwn ? "Drop more mail here" : "Drop your mail here",
      hint: `Tables, mailboxes, folders or archives, up to ${MOST_MEGABYTES} MB. After a reload, choose them again.`,
      takes: "mail",
      others: mail.items,
    },
    (items) => {
      if (mail.items.length === 0) Object.assign(mail, noMail());
      addItems(mail.items, items);
    },
  );
  const heading = html("h2", hasOwn ? "Your mail" : "Or go on with the built-in mail");
  return [
    zone,
    panel(
      heading,
      labelledItems(mail.items),
      drawRead?.() ?? whatWasRead("mail", itemsOf(mail), mail),
    ),
  ];
}

/** @param {Item[]} items */
function labelledItems(items) {
  return itemList("item", items, (item, own) => {
    const names = new Set(["spam", "ham", item.path.replace(/\..*|=/g, "")]);
    /** @type {Offers} */
    const offers = [...names]
      .filter(Boolean)
      .map((name) => [
        name,
        name === "spam" || name === "ham" ? `All of it is ${name}` : `Use its name, “${name}”`,
      ]);
    const choose = (/** @type {string} */ label) => (item.label = label || undefined);
    return menu(
      `${own}-label`,
      "Label",
      [["", "Find the labels in it"], ...offers],
      item.label,
      choose,
    );
  });
}

/**
 * @param {string} id
 * @param {Item[]} items
 * @param {ChosenMail} mail Holds the settings.
 * @param {(error: Error) => Child} [drawError]
 */
export function whatWasRead(id, items, mail, drawError = failure) {
  const { positive, ...settings } = mail.settings;
  const draw = (/** @type {Reply<"inspected">} */ reply) => {
    const { inspection, columns } = reply.result;
    const fields = corrections(id, items, mail.settings, columns, inspection);
    return [
      readingSummary(id, inspection, String(positive || inspection.positive)),
      inputWarnings(reply),
      foldOut(`${id}-correct`, "Change how it is read", fields),
      commandsOf(reply),
    ];
  };
  return outcome({ job: "inspect", mail: items, settings }, draw, (error) => [
    drawError(error),
    outcome(
      { job: "columns", mail: items, settings: { encoding: settings.encoding } },
      (/** @type {Reply<"columns">} */ { result }) =>
        corrections(id, items, mail.settings, result.names),
      () => corrections(id, items, mail.settings, []),
    ),
  ]);
}

/**
 * @param {string} id
 * @param {Inspection} inspection
 * @param {string} positive
 */
function readingSummary(id, inspection, positive) {
  const { messages, labels, formats, guesses, skipped, ignored, samples } = inspection;
  const counts = labelCounts(labels, positive);
  const facts = [`Read as ${formats.join(", ")}`, ...guesses];

  const leftOut = (
    /** @type {string} */ kind,
    /** @type {string} */ summary,
    /** @type {typeof skipped} */ list,
  ) =>
    list.length > 0 &&
    foldOut(
      `${id}-${kind}`,
      summary,
      list.slice(0, MOST_LEFT_OUT).map(({ place, reason }) => mailText(`${place}: ${reason}`)),
    );
  const oneOfEach = samples.filter(({ label }, place) => label !== samples[place - 1]?.label);
  return [
    html(
      "p",
      { class: "actions counts" },
      html("b", several(messages, "message")),
      counts.slice(0, MOST_LABELS_SHOWN),
      counts.length > MOST_LABELS_SHOWN && `of ${several(counts.length, "label")}`,
    ),
    aside(`${facts.join("; ")}.`),
    mailCards(
      oneOfEach.slice(0, 2).map(({ label, excerpt }) => [label && chip(label, positive), excerpt]),
    ),
    "ham" in labels && aside("Ham is ordinary mail, which is not spam."),
    counts.length === 1 &&
      warning("All of it has one label, so there is nothing to tell apart. Add other mail."),
    leftOut("skipped", `${several(skipped.length, "record")} skipped`, skipped),
    leftOut("ignored", `Files and lines with no message: ${count(ignored.length)}`, ignored),
  ];
}

/**
 * @param {Record<string, number>} labels
 * @param {string | null} positive
 */
export function labelCounts(labels, positive) {
  return Object.entries(labels).map(([label, messages]) =>
    html("span", chip(label, positive), ` ${count(messages)}`),
  );
}

/**
 * Says which mail a later step is about.
 * @param {ChosenMail} mail
 * @param {string} place The step at which it is chosen.
 */
export function mailLine(mail, place) {
  const names = mail.items.map(({ path }) => path).join(", ") || "the built-in mail";
  return html(
    "div",
    { class: "in-use faint" },
    html(
      "p",
      "On ",
      html("b", html("bdi", names)),
      ". ",
      html("a", { href: `#${place}` }, "Change the mail"),
    ),
    removedTexts("in-use", mail.settings),
  );
}
