// The controls that correct how mail is read.

import { html } from "../common/dom.js";
import { settingMenu } from "./controls.js";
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
 * @param {Inspection} [read]
 */
export function corrections(id, items, settings, columns, read) {
  const named = (/** @type {string} */ setting, /** @type {string[]} */ names) => {
    /** @type {Offers} */
    const offers = [...new Set(names.concat(String(settings[setting] || "")))]
      .filter(Boolean)
      .map((name) => [name, name]);
    return settingMenu(settings, setting, [["", "Find it for me"], ...offers], `${id}-${setting}`);
  };
  const forFiles = [
    ...["text-column", "label-column"].map(
      (setting) => (columns.length > 0 || !!settings[setting]) && named(setting, columns),
    ),
    settingMenu(settings, "encoding", ENCODINGS, `${id}-encoding`),
  ];
  const positive = read && named("positive", Object.keys(read.labels));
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
