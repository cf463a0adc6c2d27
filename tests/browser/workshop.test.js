import assert from "node:assert/strict";
import { test } from "node:test";

import { spamlab } from "./binary.js";
import { assertBothSheets, assertSheet } from "./printing.js";
import { PROJECTOR, visit, visitRevealed } from "./support.js";

spamlab(["workshop", "-o", "lesson.html"]);

const revealed = (use) => visitRevealed("lesson.html", PROJECTOR, use);

test("each chapter asks before it tells", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    assert.equal(await page.locator(".chapter").count(), 7);
    assert.doesNotMatch(await page.innerText("#start"), /Show all answers/);
    assert.doesNotMatch(await page.textContent("main"), /\{\{/);
    assert.equal(await page.locator(".reveal:visible, .answer:visible").count(), 0);
    await page.click("#trick-guess >> text=Only the one on test mail");
    assert.match(await page.innerText("#trick .answer"), /^Yes\./);
    assert.equal(await page.locator(".reveal:visible").count(), 1);
  }));

test("a stored message finds itself, hands back even a wrong label, and stays stored", () =>
  revealed(async (page) => {
    await page.fill("#query", "Shall we meet the zebra on Friday?");
    await page.click("text=Add it to training as spam");
    assert.match(await page.innerText("#verdict"), /spam/);
    assert.match(await page.innerText("#neighbours li"), /itself![^]*7 of your 7 words/);
    await page.locator("#query").pressSequentially(" Please");
    assert.match(await page.innerText("#neighbours li"), /added by you[^]*7 of your 8 words/);
    await page.click("text=Take your message out of training");
    assert.equal(await page.locator("#neighbours .own").count(), 0);
  }));

test("each neighbour lists the words that it shares", () =>
  revealed(async (page) => {
    await page.fill("#query", "Are you free for lunch tomorrow?");
    const cards = await page.locator("#neighbours li").all();
    assert.equal(cards.length, 3);
    for (const card of cards) {
      const shared = await card.locator(".shared mark").count();
      assert.match(await card.innerText(), new RegExp(`shares ${shared} of your 6 words`));
    }
  }));

test("the keyboard takes the test score to 100%, and sealed mail stays behind", () =>
  revealed(async (page) => {
    await page.press("#copied", "End");
    const [onTest, onSealed] = (await page.innerText("#trick-scores")).match(/[\d.]+%/g);
    assert.equal(onTest, "100.0%");
    assert.ok(parseFloat(onSealed) < 95);
  }));

test("the threshold slider gives the matrix that its printed command gives", () =>
  revealed(async (page) => {
    for (const key of ["ArrowRight", "PageUp", "Home", "End"]) {
      await page.press("#threshold", key);
      const threshold = `--threshold=${await page.textContent("#threshold-flag")}`;
      const report = JSON.parse(spamlab(["evaluate", "builtin", "--folds=5", threshold, "--json"]));
      // The page puts spam first.
      const cells = await page.locator("#errors-matrix button b").allInnerTexts();
      assert.deepEqual(cells.map(Number).reverse(), report.matrix.flat());
    }
  }));

test("a cell shows its own messages, and a long one opens", () =>
  revealed(async (page) => {
    await page.click("#errors-matrix button:has-text('too lazy')");
    assert.match(await page.innerText("#errors-cases h3"), /^spam called ham/);
    const labels = await page.locator("#errors-cases .chip").allInnerTexts();
    assert.deepEqual([...new Set(labels)], ["spam"]);
    const folded = page.locator("#errors-cases details").first();
    const start = await folded.innerText();
    await folded.locator("summary").click();
    assert.ok((await folded.innerText()).length > start.length);
  }));

test("the filter that never reads overtakes ours as spam gets rare", () =>
  revealed(async (page) => {
    assert.match(await page.innerText("#race-leader"), /^Our filter is more accurate/);
    await page.fill("#rarity", "4");
    assert.equal(await page.innerText("#rarity-value"), "30");
    assert.match(await page.innerText("#race-leader"), /^Flagging nothing is more .*: 97\.0%/);
  }));

test("the means and the digits give the textbook figures", () =>
  revealed(async (page) => {
    assert.match(await page.innerText("#means"), /50\.0%[^]*18\.0%/);
    assert.match(await page.innerText("#heat-feedback"), /"5" called "3", holds 37 of the 279/);
    assert.match(await page.innerText("#label-measures"), /Precision\s*97\.9%[^]*Recall\s*93\.4%/);
    await page.selectOption("#label", { label: "3" });
    assert.match(await page.innerText("#label-measures"), /Precision\s*92\.9%[^]*Recall\s*99\.2%/);
  }));

test("only experiments that are measured alike are set side by side, on an axis", () =>
  revealed(async (page) => {
    await page.click("#more-leaks > summary");
    const [alike, others] = (await page.innerText("#experiments")).split(
      "Each measured its own way",
    );
    assert.doesNotMatch(alike, /recall|precision|Choosing words/);
    assert.match(others, /Choosing words on all the data\s*accuracy, on .*coin flips/);
    assert.equal(await page.locator("#experiments .ticks :text('100%')").count(), 2);
  }));

test("every experiment is shown with the scores that `leaks` gives", () =>
  revealed(async (page) => {
    const { leaks } = JSON.parse(spamlab(["leaks", "--json"]));
    const table = spamlab(["leaks"]);
    assert.equal(await page.locator(".experiment").count(), 11);
    for (const { name } of leaks) {
      const [, ...printed] = new RegExp(`${name} +\\w+ +(\\S+) +(\\S+) +(\\S+)`).exec(table);
      const shown = [".end.leaky", ".end.honest", ".gap b"].map((part) =>
        page.textContent(`#story-${name} ${part}`),
      );
      assert.deepEqual(await Promise.all(shown), printed);
    }
  }));

test("the quiz keeps the first answer to each claim", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    for (const choice of await page.getByRole("button", { name: "It leaked" }).all())
      await choice.click();
    await page.getByText("Honest and good").last().dispatchEvent("click");
    assert.match(await page.innerText("#quiz-tally"), /^3 of 9 right/);
  }));

test("a term opens its meaning where it stands, and every definition has one", () =>
  revealed(async (page) => {
    assert.deepEqual(
      await page.locator("main > section dfn:not(:has(a.term))").allInnerTexts(),
      [],
    );
    const term = page.locator("#cheats a.term", { hasText: "baseline" }).first();
    await term.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    await term.click();
    assert.match(await page.innerText("#meaning"), /^baseline: The accuracy/);
    assert.equal(await page.evaluate(() => scrollY), scrolled);
  }));

test("an untouched page prints without its answers", () =>
  visit("lesson.html", PROJECTOR, (page) => assertSheet(page, false)));

test("either sheet can be printed from a worked page, which is then as it was", () =>
  visit("lesson.html", PROJECTOR, async (page) => {
    await page.click("#errors-guess button");
    await assertBothSheets(page);
  }));
