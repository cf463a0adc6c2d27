// The tokenizer crate's rules again, for typed text. The browser tests hold the two together.

import { pageData } from "../common/dom.js";

/** @typedef {{text: string, start: number, end: number}} Word */
/** @typedef {(text: string, start: number, end: number) => void} Found */

const MOST_SHAPES_IN_A_RUN = 64;
const FEWEST_PHONE_DIGITS = 7;

const source = String.raw;
const PATH = source`[!#-&*-;=?-Z_a-z~]*`;
const [SIGN, AMOUNT] = [source`[$£€¥₹]`, source`[0-9]+(?:[.,][0-9]+)*`];
const SHAPE = new RegExp(
  [
    source`\b(?:(?:https?|ftp)://|www\.)[a-z0-9]${PATH}`,
    source`[a-z0-9][a-z0-9._%+-]*@[a-z0-9-]+(?:\.[a-z0-9-]+)+`,
    source`(?:[a-z0-9][a-z0-9-]*\.)+(?:com|org|net|edu|gov|info|biz|io|uk|cn|de|ru|example)\b(?:/${PATH})?`,
    source`${SIGN}${AMOUNT}`,
    source`\b${AMOUNT}${SIGN}\B`,
  ].join("|"),
  "gi",
);
const PHONES = [
  source`\+\d{1,3}[ .-]?(?:\(\d{1,4}\)[ .-]?)?\d{1,4}(?:[ .-]?\d{2,4}){1,4}`,
  source`(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\d{3}-\d{4}`,
  source`0\d{2,4}[ -]\d{3,7}(?:[ -]\d{3,4})?`,
];
const PHONE = new RegExp(source`^(?:${PHONES.join("|")})\b`);

// Unicode's word boundaries, spelled out because each browser tailors `Intl.Segmenter` its own way.
const UNSPACED_SCRIPT = source`[\u0E00-\u0EFF\u1000-\u109F\u1780-\u17FF\u3005\u3040-\u30FF\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\uFF66-\uFF9F\u{20000}-\u{3FFFF}]`;
const UNSPACED = source`(?=\p{Alphabetic})${UNSPACED_SCRIPT}`;
const MARKS = source`(?:(?!\u200B)[\p{M}\p{Cf}\p{Emoji_Modifier}\uFF9E\uFF9F])*`;
const LETTER = source`(?!${UNSPACED}|[\p{M}\p{Ideographic}])[\p{Alphabetic}\u02C2-\u02D7\u02DE-\u02FF\u05F3]`;
const SPACED_WORD = [
  source`${LETTER}${MARKS}(?:[:.'·‘’․‧\u0387\u05F4＇．：]${MARKS}(?=${LETTER}))?`,
  source`\p{Nd}${MARKS}(?:[,;.'‘’․⁄\u037E\u060C\u066C＇，．；]${MARKS}(?=\p{Nd}))?`,
  source`[\p{Pc}\u202F]${MARKS}`,
];
const SEGMENT = new RegExp(
  source`(?<unspaced>(?:${UNSPACED}${MARKS})+)|(?:${SPACED_WORD.join("|")})+|` +
    source`(?:\p{RI}{2}|.)${MARKS}(?:(?<=\u200D)\p{Extended_Pictographic}${MARKS})*`,
  "gsu",
);
const SYMBOLS = source`[$¢£¥＄￥\u20A0-\u20BF\u231A\u231B\u23E9-\u23FA\u2600-\u27BF\u2B50-\u2B55\u{1F1E6}-\u{1F1FF}\u{1F300}-\u{1FAFF}]`;
const SYMBOL = new RegExp(`^${SYMBOLS}`, "u");
/** Up to any ASCII mark but the ones inside `don't` and `3.14`. */
const PIECE = /(?:[^!-/:-@[-`{-~]|(?<=[^!-@[-`{-~])'(?=[^!-@[-`{-~])|(?<=\d)[.,](?=\d))+/gu;
/** But for a space between unspaced words, and the joiner inside an emoji. */
const INVISIBLE = new RegExp(
  source`(?!(?<=${UNSPACED_SCRIPT}\p{DI}*)\u200B${UNSPACED_SCRIPT}|(?<=${SYMBOLS}\p{DI}*)\u200D${SYMBOLS})\p{DI}`,
  "gu",
);
const CHARACTERS = new Intl.Segmenter("en", { granularity: "grapheme" });

/** @type {Record<string, string | undefined>} Each letter that passes for a Latin one, from `look_alikes.rs`. */
const LOOK_ALIKES = pageData().look_alikes;
const OTHER_SCRIPT = /(?=\p{Alphabetic})[\u0370-\u058F\u13A0-\u13FF\u2C80-\u2CFF\uA4D0-\uA4FF]/gu;
const LETTERS = new RegExp(source`(?:[A-Za-z0-9\u00C0-\u024F]|${OTHER_SCRIPT.source})+`, "gu");
const ALPHABETS = [/[Ѐ-џ]/, /[Α-ω]/];

/**
 * A word that mixes Latin letters with others, in the one script that it passes for.
 * @param {string} word
 */
function inOneScript(word) {
  const [latin, others] = [word.match(/[A-Za-z]/g), word.match(OTHER_SCRIPT)];
  if (!latin || !others) return word;
  const own = others.find((letter) => !LOOK_ALIKES[letter]);
  if (!own) return word.replace(OTHER_SCRIPT, (letter) => LOOK_ALIKES[letter] ?? letter);
  const alphabet = ALPHABETS.find((letters) => letters.test(own));
  const swap = (/** @type {string} */ letter) =>
    Object.keys(LOOK_ALIKES).find(
      (other) => alphabet?.test(other) && LOOK_ALIKES[other] === letter,
    );
  return latin.every(swap) ? word.replace(/[A-Za-z]/g, (letter) => swap(letter) ?? letter) : word;
}

/**
 * Every word of `whole` in order, repeats included.
 * @param {string} whole
 */
export function wordsOf(whole) {
  const shown = whole.replace(INVISIBLE, (found) => "\u00AD".repeat(found.length)).split("");
  const places = [...shown.keys()].filter((place) => shown[place] !== "\u00AD");
  const text = places
    .map((place) => shown[place])
    .join("")
    .replace(LETTERS, inOneScript);
  /** @type {Word[]} */
  const words = [];
  /** @type {Found} */
  const found = (word, start, end) =>
    void (word && words.push({ text: word, start: places[start], end: places[end - 1] + 1 }));
  const runs = /[^\0- ]+/g;
  for (let run; (run = runs.exec(text));) {
    const phone = /\d/.test(run[0]) ? phoneAt(text.slice(run.index, run.index + 64)) : null;
    if (phone) {
      // A phone number may hold spaces, so it ends where it ends.
      runs.lastIndex = run.index + phone.length;
      found(phone.replace(/\D/g, ""), run.index, runs.lastIndex);
    } else {
      shapesThenWords(run[0], run.index, found);
    }
  }
  return words;
}

/** @param {string} text */
export function wordSet(text) {
  return new Set(wordsOf(text).map((word) => word.text));
}

/** @param {string} text */
export function hasUnspacedScript(text) {
  return new RegExp(UNSPACED, "u").test(text);
}

/** @param {string} text */
function phoneAt(text) {
  const isLongEnough = (part = "") => part.replace(/\D/g, "").length >= FEWEST_PHONE_DIGITS;
  const number = PHONE.exec(text)?.[0];
  return isLongEnough(/^[\d +.()-]{0,16}/.exec(text)?.[0]) && isLongEnough(number) ? number : null;
}

/**
 * Links, addresses and money first, since the word rules would cut them up.
 * @param {string} run
 * @param {number} offset
 * @param {Found} found
 */
function shapesThenWords(run, offset, found) {
  const mayHoldOne = /[./][a-z0-9]/i.test(run) || (/\d/.test(run) && /[$\x80-\uFFFF]/.test(run));
  let done = 0;
  for (const match of mayHoldOne ? [...run.matchAll(SHAPE)].slice(0, MOST_SHAPES_IN_A_RUN) : []) {
    const shape = match[0].replace(/[.,;:!?]+$/, "");
    plainWords(run.slice(done, match.index), offset + done, found);
    done = match.index + shape.length;
    found(shapeName(shape), offset + match.index, offset + done);
  }
  plainWords(run.slice(done), offset + done, found);
}

/**
 * A link becomes its host, and money loses its thousands commas.
 * @param {string} shape
 */
function shapeName(shape) {
  if (!/[a-z@]/i.test(shape)) return shape.replace(/,(?=\d{3}(?!\d))/g, "").replaceAll(",", ".");
  const afterScheme = /^[^.]*?:\/\/(.*)/.exec(shape)?.[1];
  const authority = (afterScheme ?? shape).split(/[/?#]/)[0];
  const host = afterScheme === undefined ? authority : authority.replace(/.*@/, "");
  return (
    host
      .split(/[:,;]/)[0]
      .toLowerCase()
      .replace(/^www\.(?=.)/, "") || shape.toLowerCase()
  );
}

/**
 * @param {string} text
 * @param {number} offset
 * @param {Found} found
 */
function plainWords(text, offset, found) {
  const emit = (/** @type {number} */ start, /** @type {number} */ length) =>
    found(normalForm(text.slice(start, start + length)), offset + start, offset + start + length);
  for (const { 0: segment, index, groups } of text.matchAll(SEGMENT)) {
    if (groups?.unspaced) {
      // Where no spaces mark the words, each two neighbouring characters stand in for one.
      const starts = [...CHARACTERS.segment(segment)].map((character) => character.index);
      for (const [place, start] of starts.slice(0, Math.max(1, starts.length - 1)).entries()) {
        emit(index + start, (starts[place + 2] ?? segment.length) - start);
      }
    } else if (SYMBOL.test(segment)) {
      emit(index, segment.length);
    } else {
      for (const piece of segment.matchAll(PIECE)) {
        if (/[\p{Alphabetic}\p{N}]/u.test(piece[0])) emit(index + piece.index, piece[0].length);
      }
    }
  }
}

/** @param {string} word */
function normalForm(word) {
  const plain = word.replace(/\p{DI}/gu, "").normalize("NFKC");
  return plain.replaceAll("’", "'").replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
}
