// The controls that correct how mail is read.

import { fieldRow, settingMenu } from "./controls.js";
import { removalForm, removedTexts } from "./removal.js";

/** @import { Offers } from "./controls.js" */

/** The first word of each is its name. */
const ENCODINGS = [
  "windows-1252 (Western)",
  "windows-1250 (Central European)",
  "windows-1251 (Cyrillic)",
  "koi8-r (Russian)",
  "windows-1253 (Greek)",
  "windows-1254 (Turkish)",
  "windows-1255 (Hebrew)",
  "windows-1256 (Arabic)",
  "windows-874 (Thai)",
  "macintosh (Western)",
  "gbk (Simplified Chinese)",
  "big5 (Traditional Chinese)",
  "shift_jis (Japanese)",
  "euc-kr (Korean)",
  "utf-16le",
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
  /** @type {Offers} */
  const encodings = ENCODINGS.map((text) => [text.split(" ")[0], text]);
  const forFiles = [
    ["text-column", "label-column"].map(
      (setting) => (columns.length > 0 || !!settings[setting]) && named(setting, columns),
    ),
    settingMenu(
      settings,
      "encoding",
      [["", "UTF-8, the usual one"], ...encodings],
      `${id}-encoding`,
    ),
  ];
  const positive = read && named("positive", Object.keys(read.labels));
  return [
    fieldRow(items[0].upload && forFiles, positive),
    read && removalForm(id, settings),
    removedTexts(id, settings),
  ];
}
