// What each printed sheet must hold, in any browser.

import assert from "node:assert/strict";

import { textOfPdf } from "./binary.js";

const QUESTIONS = [
  "Which stored one is its nearest",
  "Which error would you mind more",
  "Get the highest published score",
  "We tried 200 settings",
];
const ANSWERS = [
  "Every word counts the same",
  "A higher threshold flags less",
  "One answer:",
  "Why it misleads",
  "The test set chose the winner",
];

export async function assertSheet(page, hasAnswers) {
  const text = textOfPdf(await page.pdf({ format: "A4" }));
  for (const question of QUESTIONS) assert.ok(text.includes(question), question);
  for (const answer of ANSWERS) assert.equal(text.includes(answer), hasAnswers, answer);
  assert.ok(!text.includes("Start again"));
}

/** The tests make the paper themselves, where a person would get the browser's dialog. */
export async function assertBothSheets(page) {
  await page.evaluate(() => void (window.print = () => {}));
  const screen = () => page.evaluate(() => document.querySelector("main").innerText);
  const before = await screen();
  await page.click("#print-worksheet");
  await assertSheet(page, false);
  await page.click("#print-answers");
  await assertSheet(page, true);
  assert.equal(await screen(), before);
}
