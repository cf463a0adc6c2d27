// Chapter 6: commit to a score, and only then open the drawer.

import assert from "node:assert/strict";
import { test } from "node:test";

import { spamlab, teachingMail, writeLines } from "./binary.js";
import { assemble, onEveryLesson } from "./lessons.js";
import { PROJECTOR, pageData, visit } from "./support.js";

const CAREFUL = {
  balance: "after",
  words: "after",
  verdict: "removed",
  split: "similar",
  tries: "mean",
};

async function assertShows(page, id, share) {
  assert.ok(Math.abs(parseFloat(await page.innerText(id)) - 100 * share) < 0.0501);
}

onEveryLesson(({ file, shape }) => {
  test("every combination that is offered was run", () =>
    visit(file, PROJECTOR, async (page) => {
      const { outcomes } = (await pageData(page)).lesson.pipelines;
      const offered = await page.evaluate(() =>
        [...document.querySelectorAll("fieldset")].map(
          (group) => group.querySelectorAll(":enabled").length,
        ),
      );
      const names = outcomes.map(({ balance, words, verdict, split, tries }) =>
        [balance, words, verdict, split, tries].join(),
      );
      assert.equal(
        new Set(names).size,
        offered.reduce((all, some) => all * some),
      );
      const obstacles = await page.locator("#decisions label small").allInnerTexts();
      const expected = [
        "Not here: no message has a sender.",
        "Not here: no message has a plausible date.",
      ];
      assert.deepEqual(obstacles, shape === "40 messages" ? expected : []);
    }));

  test("the drawer opens only for a pipeline that was committed to", () =>
    visit(file, PROJECTOR, async (page) => {
      const { outcomes } = (await pageData(page)).lesson.pipelines;
      const outcome = outcomes.find((one) =>
        Object.keys(CAREFUL).every((key) => one[key] === CAREFUL[key]),
      );
      await assemble(page, CAREFUL);
      await assertShows(page, "#published", outcome.published);
      assert.equal(await page.innerText("#drawer"), "locked");
      assert.equal(await page.isVisible("#experiments"), false);
      await page.click("#commit");
      await assertShows(page, "#drawer", outcome.drawer);
      assert.equal(await page.locator(".faults").count(), 0);
      await assemble(page, { verdict: "kept" });
      assert.equal(await page.innerText("#drawer"), "locked");
      assert.equal(await page.innerText("#debrief"), "");
    }));

  test("both tasks can be done", () =>
    visit(file, PROJECTOR, async (page) => {
      const { outcomes } = (await pageData(page)).lesson.pipelines;
      const miss = ({ published, drawer }) => Math.abs(published - drawer);
      const clean = outcomes.filter(
        (one) =>
          ![one.balance, one.words].includes("before") &&
          one.verdict === "removed" &&
          one.split !== "random" &&
          one.tries !== "best",
      );
      for (const [task, answer] of [
        ["#task-highest", outcomes.toSorted((a, b) => b.published - a.published)[0]],
        ["#task-truest", clean.toSorted((a, b) => miss(a) - miss(b))[0]],
      ]) {
        await assemble(page, answer);
        await page.click("#commit", { force: true });
        assert.match(await page.innerText(task), /^Done/);
      }
    }));
});

test("on the built-in mail a careless pipeline is caught out, and a careful one is not", () =>
  visit("lesson-0.html", PROJECTOR, async (page) => {
    await assemble(page, { balance: "before", words: "before", verdict: "kept", tries: "best" });
    await page.click("#commit");
    assert.match(await page.innerText("#debrief"), /more than the filter delivers/);
    assert.equal(await page.locator(".faults li").count(), 5);
    assert.doesNotMatch(await page.innerText(".faults"), /\(−/);
    assert.match(await page.innerText("#task-truest"), /^Not yet/);
    await assemble(page, CAREFUL);
    await page.click("#commit");
    assert.match(await page.innerText("#debrief"), /a score to trust/);
    assert.equal(await page.locator("#commits tbody tr").count(), 2);
  }));

test("a gap is put down to its largest cause, and a leak's figures are from one run", () =>
  visit("lesson-0.html", PROJECTOR, async (page) => {
    const debriefOf = async (pipeline) => {
      await assemble(page, { ...CAREFUL, ...pipeline });
      await page.click("#commit");
      return page.innerText("#debrief");
    };
    assert.match(await debriefOf({ verdict: "kept", split: "time" }), /comes from the leak below/);
    const copies = /Split at random, .*/;
    const [alone] = copies.exec(await debriefOf({ split: "random" }));
    assert.equal(copies.exec(await debriefOf({ split: "random", balance: "before" }))[0], alone);
  }));

test("mail that cannot fill a drawer says why, and still has the stories", () => {
  // A large corpus is sampled, and the sample misses so rare a label.
  const words = teachingMail().flatMap(({ text }) => text.split(/\s+/));
  const message = (_, row) => ({
    label: row < 3 ? "spam" : "ham",
    text: `${words.slice(2 * row, 2 * row + 4).join(" ")} own${row}`,
  });
  spamlab([
    "workshop",
    writeLines("rare.jsonl", Array.from({ length: 9000 }, message)),
    "-o",
    "rare.html",
  ]);
  return visit("rare.html", PROJECTOR, async (page) => {
    assert.match(await page.innerText("#no-pipeline"), /too little "spam"/);
    assert.ok(await page.isVisible("#experiments"));
  });
});
