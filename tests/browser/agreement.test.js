// The page classifies in JavaScript, and must agree with the binary on the same stored messages.

import assert from "node:assert/strict";
import { test } from "node:test";

import { parseLines, recordsOf, spamlab, writeLines } from "./binary.js";
import { PROJECTOR, pageData, visit } from "./support.js";

const CORPUS = process.env.CORPUS ?? "builtin";
const MOST_QUERIES = 150;
const AWKWARD = [
  "the",
  "you and me",
  "zzzqqq",
  "!!!",
  "WIN £1,000.50 or $5 at https://www.Example.com/a?b=c, or call +1 (555) 010-4477",
  "Don't mail Ada.Obi@example.org — pri\u200Bze $1\u3164,000 a\u{E0041}b มา\u200Bนา 👩\u200D💻 ＦＲＥＥ naïve Straße ΟΔΟΣ the 🎉",
  "Yоur frее prizе at ехample.com, Іf you cаll: пpивeт ΚΑΛOΣ сор the 5μm",
  "免费领取奖品 the ภาษาไทย привет",
];

const records = recordsOf(CORPUS);
const step = Math.ceil(records.length / MOST_QUERIES);
const sampled = records.filter((_, row) => row % step === 0).map(({ text }) => text.slice(0, 3000));
// A text box keeps no carriage return, and cutting may have halved a character.
const queries = [...AWKWARD, ...sampled].map((text) => text.replaceAll("\r", "").toWellFormed());

function askPage(queries) {
  const box = document.querySelector("#query");
  return queries.map((text) => {
    box.value = text;
    box.dispatchEvent(new Event("input"));
    const about = document.querySelector("#neighbours .about")?.textContent ?? "";
    const tie = document.querySelector("#reason").textContent.match(/^([\d,]+) training/)?.[1];
    const numbers = (text) => (text.replaceAll(",", "").match(/\d+/g) ?? []).map(Number);
    const label = document.querySelector("#verdict .chip").textContent;
    return { text, label, counts: numbers(about), tied: numbers(tie ?? "") };
  });
}

for (const classifier of ["overlap", "jaccard", "cosine"]) {
  test(`${classifier} gives the same label, neighbour and tie`, () => {
    const chosen = ["--classifier", classifier, "--force", "-o"];
    spamlab(["workshop", CORPUS, ...chosen, "lesson.html"]);
    return visit("lesson.html", PROJECTOR, async (page) => {
      const { stored } = (await pageData(page)).lesson.bench;
      spamlab(["train", writeLines("stored.jsonl", stored), ...chosen, "model"]);
      const rows = queries.map((text) => ({ text }));
      const flags = ["--model", "model", "--explain", "--json"];
      const verdicts = parseLines(spamlab(["classify", writeLines("new.jsonl", rows), ...flags]));
      const expected = verdicts.map(({ predicted, explanation }, place) => {
        const nearest = explanation.neighbours?.[0];
        return {
          text: queries[place],
          label: predicted,
          counts: nearest
            ? [nearest.shared_words.length, explanation.query_words, nearest.words]
            : [],
          tied: explanation.tie ? [explanation.tie.messages] : [],
        };
      });
      assert.deepEqual(await page.evaluate(askPage, queries), expected);
    });
  });
}
