// The lesson's tokenizer must find the same words as the binary's. This needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";

import { read, recordsOf, spamlab, writeLines } from "./binary.js";

// The tokenizer reads its look-alike letters from the lesson's page as it loads.
spamlab(["workshop", "-o", "lesson.html"]);
const [, textContent] = /<script [^>]*id="data"[^>]*>(.*?)<\/script>/s.exec(read("lesson.html"));
globalThis.document = { getElementById: () => ({ textContent }) };
const { wordSet } = await import("../../crates/report/assets/scripts/workshop/tokenizer.js");

const AWKWARD_TEXTS = 3000;
const MOST_PIECES = 8;
const PIECES = [
  ...["WIN", "don't", "don’t", "a_b", "3.14", "1,000", "7", "e.g."],
  ...["$5", "£1,000.50", "20€", "$", "₹99"],
  ...["https://www.Example.com/a?b=c", "ftp://ada@host.example:21/x", "www.a-b.org", "shop.biz/x"],
  ...["Ada.Obi@example.org", "+1 (555) 010-4477", "555-0104", "020 7946 0958"],
  ...["naïve", "nai\u0308ve", "Straße", "İstanbul", "ΟΔΟΣ", "ＦＲＥＥ", "ﬁne", "5μm"],
  ...["привет", "frее", "пpивeт", "ΚΑΛOΣ", "שלום", "مرحبا", "नमस्ते"],
  ...["免费领取", "ひらがな", "ภาษาไทย", "한국어"],
  ...["🎉", "👩\u200D💻", "👍🏽", "🇬🇧", "❤\uFE0F"],
];
const INVISIBLE = ["\u200B", "\u200D", "\u00AD", "\u3164", "\u{E0041}"];
const JOINS = ["", " ", " ", " ", "\n", "\t", "\u00A0", ...".,'-/:(!—", ...INVISIBLE];

function awkwardTexts() {
  // Park and Miller's generator, since Math.random takes no seed.
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (choices) => choices[below(choices.length)];
  const text = () =>
    Array.from({ length: 1 + below(MOST_PIECES) }, () => pick(PIECES) + pick(JOINS)).join("");
  return Array.from({ length: AWKWARD_TEXTS }, text);
}

/** Where the two are known to differ. Each has a text that shows it, so that none outlives its fault. */
const KNOWN_DIFFERENCES = [
  { name: "a lone cedilla", pattern: /\u00B8/, text: "a\u00B8b" },
  { name: "the Arabic decimal separator", pattern: /\u066B/, text: "\u066Bk" },
  { name: "a joiner after $", pattern: /\$\p{DI}*\u200D/u, text: "$\u200D🎉" },
  { name: "an apostrophe after Hebrew", pattern: /\p{Script=Hebrew}\p{DI}*'/u, text: "שלום'🎉" },
];

const corpusOf = (name, texts) =>
  writeLines(
    name,
    texts.map((text) => ({ label: "ham", text })),
  );

function assertSameWords(context, corpus) {
  const records = recordsOf(corpus);
  const differing = records.filter(
    ({ text, words }) => !isDeepStrictEqual([...wordSet(text)], words),
  );
  const summary = `${differing.length} of ${records.length} messages differ`;
  context.diagnostic(summary);
  for (const { text, words } of differing) {
    const isKnown = KNOWN_DIFFERENCES.some(({ pattern }) => pattern.test(text));
    const found = [...wordSet(text)];
    assert.ok(isKnown, JSON.stringify({ text, inPage: found, inBinary: words }, null, 1));
  }
  assert.ok(differing.length < records.length / 200, summary);
}

test("the words are the binary's in the teaching mail", (context) =>
  assertSameWords(context, "builtin"));

test("the words are the binary's in awkward texts", (context) =>
  assertSameWords(context, corpusOf("awkward.jsonl", awkwardTexts())));

const { CORPUS } = process.env;
test(
  "the words are the binary's in CORPUS",
  { skip: !CORPUS && "no CORPUS was given" },
  (context) => assertSameWords(context, CORPUS),
);

for (const { name, pattern, text } of KNOWN_DIFFERENCES) {
  test(`the words still differ at ${name}`, () => {
    const [{ words }] = recordsOf(corpusOf("known.jsonl", [text]));
    assert.match(text, pattern);
    assert.notDeepEqual([...wordSet(text)], words);
  });
}
