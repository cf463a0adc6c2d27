import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, PROJECTOR, TEACHING, percent, spamlab, visit } from "./support.js";
import { assertAccessible, teachingMail, workEveryControl, writeLines } from "./support.js";

spamlab(["workshop", "-o", "lesson.html"]);

const revealed = (use) =>
  visit("lesson.html", PROJECTOR, async (page) => {
    await page.click("#reveal-all");
    await use(page);
  });

test("each chapter asks before it tells", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    assert.equal(await page.locator(".chapter").count(), 7);
    assert.doesNotMatch(await page.textContent("main"), /\{\{/);
    assert.equal(await page.locator(".reveal:visible, .answer:visible").count(), 0);
    await page.click("#trick-guess >> text=Only the test score does");
    assert.match(await page.innerText("#trick .answer"), /^Yes\./);
    assert.equal(await page.locator(".reveal:visible").count(), 1);
  }));

test("a stored message finds itself, and hands back even a wrong label", () =>
  revealed(async (page) => {
    await page.fill("#query", "Shall we meet for lunch on Friday?");
    await page.click("text=Store it as spam");
    assert.match(await page.innerText("#verdict"), /spam/);
    assert.match(await page.innerText("#neighbours li"), /itself![^]*7 of your 7 words/);
    await page.click("text=Take it out of training");
    assert.equal(await page.locator("#neighbours .itself").count(), 0);
  }));

test("the keyboard takes the test score to 100%, and untouched mail stays behind", () =>
  revealed(async (page) => {
    await page.press("#copied", "End");
    assert.equal(parseFloat(await page.innerText("#trick-test strong")), 100);
    assert.ok(parseFloat(await page.innerText("#trick-untouched strong")) < 90);
  }));

test("the threshold slider gives the matrix that its printed command gives", () =>
  revealed(async (page) => {
    for (const key of ["ArrowRight", "PageUp", "Home", "End"]) {
      await page.press("#threshold", key);
      const threshold = `--threshold=${await page.innerText("#threshold-flag")}`;
      const report = JSON.parse(spamlab(["evaluate", TEACHING, "--folds=5", threshold, "--json"]));
      // The page puts spam first.
      const cells = await page.locator("#errors-matrix button b").allInnerTexts();
      assert.deepEqual(cells.map(Number).reverse(), report.matrix.flat());
    }
  }));

test("a cell shows its own messages", () =>
  revealed(async (page) => {
    await page.click("#errors-matrix button:has-text('too lazy')");
    assert.match(await page.innerText("#errors-cases h3"), /^spam called ham/);
    const labels = await page.locator("#errors-cases .chip").allInnerTexts();
    assert.deepEqual([...new Set(labels)], ["spam"]);
  }));

test("the cheats, the means and the digits give the textbook figures", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    await page.click("#cheats-guess >> text=97%");
    assert.match(await page.innerText("#cheat-cards > div"), /97\.0%[^]*undefined/);
    assert.match(await page.innerText("#means"), /50\.0%[^]*18\.0%/);
    await page.click("[aria-label='37 5 called 3']");
    assert.match(await page.innerText("#labels-guess .answer"), /^Yes\./);
  }));

test("every experiment is shown with the scores that `leaks` gives", () =>
  revealed(async (page) => {
    const { leaks } = JSON.parse(spamlab(["leaks", "--json"]));
    assert.equal(await page.locator(".experiment").count(), 11);
    for (const { title, leaky, honest } of leaks) {
      const row = await page.locator(".experiment summary", { hasText: title }).innerText();
      assert.ok(row.includes(percent(leaky)) && row.includes(percent(honest)), row);
    }
  }));

test("the quiz keeps the first answer to each claim", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    for (const doubt of await page.getByText("Doubt it").all()) await doubt.click();
    await page.getByText("Trust it").last().dispatchEvent("click");
    assert.match(await page.innerText("#quiz-tally"), /^5 of 7 right/);
  }));

test("a printed page shows every answer", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    await page.click("#reveal-all");
    await page.emulateMedia({ media: "print" });
    const answers = page.locator(".reveal, .answer");
    assert.equal(await answers.filter({ visible: true }).count(), await answers.count());
    assert.equal(await page.isVisible("#theme"), false);
  }));

for (const [name, options] of [
  ["a projector, light", PROJECTOR],
  ["a phone, dark", { ...PHONE, colorScheme: "dark" }],
]) {
  test(`it is accessible and every control works on ${name}`, () =>
    visit("lesson.html", options, async (page) => {
      await page.click("#reveal-all");
      await assertAccessible(page);
      assert.ok((await workEveryControl(page)) > 150);
    }));
}

test("a corpus with many labels gets its own heat map", () => {
  const relabel = (mail, row) => ({ ...mail, label: mail.label + (row % 2) });
  spamlab(["workshop", writeLines("four.jsonl", teachingMail().map(relabel)), "-o", "four.html"]);
  return visit("four.html", PROJECTOR, async (page) => {
    assert.equal(await page.locator("#heat-map button").count(), 16);
    await workEveryControl(page);
  });
});
