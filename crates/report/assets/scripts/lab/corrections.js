// The controls that correct how mail is read. `advice/src/lab.rs` names them in errors.

import { html } from "../common/dom.js";
import { menu } from "./controls.js";
import { removalForm, removedTexts, textsRemoved } from "./removal.js";

/** @import { Offers } from "./controls.js" */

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

/**
 * @param {string} id
 * @param {Item[]} items
 * @param {Settings} settings
 * @param {string[]} columns
 * @param {Inspected["inspection"]} [read]
 */
export function corrections(id, items, settings, columns, read) {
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
    html("div", { class: "fields" }, ...(items[0].upload ? forFiles : []), positive),
    read &&
      removalForm(
        id,
        (text) => (settings.remove = [...new Set([...textsRemoved(settings), text])]),
      ),
    removedTexts(id, settings, (remove) => (settings.remove = remove)),
  ];
}
