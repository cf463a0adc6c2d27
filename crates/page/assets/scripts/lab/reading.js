// Choosing mail, seeing what was read, and correcting what was guessed.

import { chip, html } from "../common/dom.js";
import { count, several } from "../common/figures.js";
import { warning } from "../report/scores.js";
import { addItems, chooser, itemList } from "./chooser.js";
import { changer, foldOut, form, menu, panel, textField } from "./controls.js";
import { failure, outcome } from "./outcome.js";
import { redraw } from "./state.js";
import { commandsOf, inputWarnings } from "./terminal.js";
import { MOST_MEGABYTES } from "./uploads.js";

/** @import { Offers } from "./controls.js" */

/** @type {Item} */
export const BUILT_IN = { path: "builtin" };
const MOST_LEFT_OUT = 10;
const MOST_LABELS_SHOWN = 24;
/** @type {Offers} */
const ENCODINGS = [
  ["", "UTF-8, the usual one"],
  ["windows-1252", "windows-1252 (Western)"],
  ["windows-1250", "windows-1250 (Central European)"],
  ["windows-1251", "windows-1251 (Cyrillic)"],
  ["koi8-r", "koi8-r (Russian)"],
  ["windows-1253", "windows-1253 (Greek)"],
  ["windows-1254", "windows-1254 (Turkish)"],
  ["windows-1255", "windows-1255 (Hebrew)"],
  ["windows-1256", "windows-1256 (Arabic)"],
  ["windows-874", "windows-874 (Thai)"],
  ["macintosh", "macintosh (Western)"],
  ["gbk", "gbk (Simplified Chinese)"],
  ["big5", "big5 (Traditional Chinese)"],
  ["shift_jis", "shift_jis (Japanese)"],
  ["euc-kr", "euc-kr (Korean)"],
  ["utf-16le", "utf-16le"],
];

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
 */
export function mailChoice(mail) {
  const zone = chooser(
    {
      id: "mail",
      title: mail.items.length > 0 ? "Drop more mail here" : "Drop your mail here",
      hint: `Tables, mailboxes, folders or archives, up to ${MOST_MEGABYTES} MB. After a reload, choose them again.`,
      takes: "mail",
      others: mail.items,
    },
    (items) => {
      if (mail.items.length === 0) Object.assign(mail, noMail());
      addItems(mail.items, items);
    },
  );
  if (mail.items.length === 0)
    mail.settings = { remove: mail.settings.remove, positive: mail.settings.positive };
  const heading = html(
    "h2",
    {},
    mail.items.length > 0 ? "Your mail" : "Or go on with the built-in mail",
  );
  return [
    zone,
    panel(heading, labelledItems("item", mail.items), whatWasRead("mail", itemsOf(mail), mail)),
  ];
}

/**
 * @param {string} id
 * @param {Item[]} items
 */
export function labelledItems(id, items) {
  return itemList(id, items, (item, own) => {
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
 */
export function whatWasRead(id, items, mail) {
  const { positive, ...settings } = mail.settings;
  const draw = (/** @type {Reply<Inspected>} */ reply) => {
    const { inspection, columns } = reply.result;
    const fields = corrections(id, items, mail.settings, columns, inspection);
    return [
      ...readingSummary(id, inspection, String(positive || inspection.positive)),
      ...inputWarnings(reply),
      foldOut(`${id}-correct`, "Change how it is read", ...fields),
      commandsOf(reply),
    ];
  };
  return outcome({ job: "inspect", mail: items, settings }, draw, (error) => [
    failure(error),
    outcome(
      { job: "columns", mail: items, settings: { encoding: settings.encoding } },
      (/** @type {Reply<string[]>} */ { result }) => corrections(id, items, mail.settings, result),
      () => corrections(id, items, mail.settings, []),
    ),
  ]);
}

/**
 * @param {string} id
 * @param {Inspected["inspection"]} inspection
 * @param {string} positive
 */
function readingSummary(id, inspection, positive) {
  const { messages, labels, formats, guesses, skipped, ignored, samples } = inspection;
  const counts = Object.entries(labels).map(([label, own]) =>
    html("span", {}, chip(label, positive), ` ${count(own)}`),
  );
  const facts = [`Read as ${formats.join(", ")}`, ...guesses];
  const card = (/** @type {(typeof samples)[number]} */ { label, excerpt }) =>
    html(
      "li",
      { class: "mail" },
      label && html("p", { class: "about" }, chip(label, positive)),
      html("p", { class: "text" }, excerpt),
    );
  const leftOut = (
    /** @type {string} */ kind,
    /** @type {string} */ summary,
    /** @type {typeof skipped} */ list,
  ) =>
    list.length > 0 &&
    foldOut(
      `${id}-${kind}`,
      summary,
      ...list
        .slice(0, MOST_LEFT_OUT)
        .map(({ place, reason }) => html("p", { class: "text" }, `${place}: ${reason}`)),
    );
  const oneOfEach = samples.filter(({ label }, place) => label !== samples[place - 1]?.label);
  return [
    html(
      "p",
      { class: "actions counts" },
      html("b", {}, several(messages, "message")),
      ...counts.slice(0, MOST_LABELS_SHOWN),
      counts.length > MOST_LABELS_SHOWN && `of ${several(counts.length, "label")}`,
    ),
    html("p", { class: "small" }, `${facts.join("; ")}.`),
    html("ul", { class: "cases" }, ...oneOfEach.slice(0, 2).map(card)),
    "ham" in labels && html("p", { class: "small" }, "Ham is ordinary mail, which is not spam."),
    counts.length === 1 &&
      warning("All of it has one label, so there is nothing to tell apart. Add other mail."),
    leftOut("skipped", `${several(skipped.length, "record")} skipped`, skipped),
    leftOut("ignored", `Files and lines with no message: ${count(ignored.length)}`, ignored),
  ];
}

/**
 * @param {string} id
 * @param {Item[]} items
 * @param {Settings} settings
 * @param {string[]} columns
 * @param {Inspected["inspection"]} [read]
 */
function corrections(id, items, settings, columns, read) {
  const named = (
    /** @type {string} */ setting,
    /** @type {string} */ name,
    /** @type {string[]} */ names,
  ) => {
    /** @type {Offers} */
    const offers = [...new Set(names.concat(String(settings[setting] || "")))]
      .filter(Boolean)
      .map((own) => [own, own]);
    return menu(
      `${id}-${setting}`,
      name,
      [["", "Find it for me"], ...offers],
      settings[setting],
      (value) => (settings[setting] = value),
    );
  };
  const encoding = menu(
    `${id}-encoding`,
    "Encoding",
    ENCODINGS,
    settings.encoding,
    (value) => (settings.encoding = value),
  );
  const forFiles = [
    (columns.length > 0 || !!settings["text-column"]) &&
      named("text-column", "Text column", columns),
    (columns.length > 0 || !!settings["label-column"]) &&
      named("label-column", "Label column", columns),
    encoding,
  ];
  const positive = read && named("positive", "Label to look for", Object.keys(read.labels));
  return [
    html("div", { class: "fields" }, ...(items[0] === BUILT_IN ? [] : forFiles), positive),
    read &&
      removalForm(
        id,
        (text) => (settings.remove = [...new Set([...textsRemoved(settings), text])]),
      ),
    removedTexts(id, settings, (remove) => (settings.remove = remove)),
  ];
}

/** @param {Settings} settings */
export function textsRemoved({ remove }) {
  return Array.isArray(remove) ? remove : [];
}

/**
 * @param {string} id
 * @param {(text: string) => void} onRemove
 */
export function removalForm(id, onRemove) {
  const { input, field } = textField("Text to remove", {
    id: `${id}-text`,
    required: true,
    placeholder: "Type or paste it",
  });
  return form([field], { id: `${id}-remove` }, "Remove it from every message", () => {
    if (input.value.trim()) onRemove(input.value.trim());
    redraw();
  });
}

/**
 * @param {string} id
 * @param {Settings} settings
 * @param {(rest: string[], restored: string) => void} onRestore
 */
export function removedTexts(id, settings, onRestore) {
  const texts = textsRemoved(settings);
  const row = (/** @type {string} */ text, /** @type {number} */ place) =>
    html(
      "li",
      {},
      html("span", {}, "Removed: ", html("bdi", {}, `“${text}”`)),
      changer(
        { id: `${id}-restore-${place}`, class: "quiet" },
        () => onRestore(texts.toSpliced(place, 1), text),
        "Put it back",
      ),
    );
  return texts.length > 0 && html("ul", { class: "items" }, ...texts.map(row));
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
    { class: "in-use" },
    html(
      "p",
      {},
      "On ",
      html("b", {}, html("bdi", {}, names)),
      ". ",
      html("a", { href: `#${place}` }, "Change the mail"),
    ),
    removedTexts("in-use", mail.settings, (remove) => (mail.settings.remove = remove)),
  );
}
