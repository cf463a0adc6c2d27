import assert from "node:assert/strict";
import { test } from "node:test";

import { percent, read, spamlab, write } from "./binary.js";
import { PHONE, PROJECTOR, assertAccessible, visit } from "./support.js";

const HOSTILE = "<img src=x onerror=alert(1)>";

spamlab(["challenge", "new", "-o", "contest", "--seed", "0"]);
spamlab(["train", "contest/learners/train.csv", "--classifier", "linear", "-o", "model"]);
const sealed = "contest/learners/sealed.csv";
spamlab(["classify", "--model", "model", sealed, "--predictions", "otters.csv"]);
const others = Array.from({ length: 22 }, (_, team) =>
  write(`team-${team}.csv`, read("otters.csv")),
);
spamlab(["train", "builtin", "-o", "left-over"]);
spamlab(["classify", "--model", "left-over", sealed, "--predictions", "wasps.csv"]);
const hostile = write(`${HOSTILE}.csv`, read("otters.csv"));
const files = ["otters.csv", "wasps.csv", hostile, write("empty.csv", ""), ...others];
const claims = write("claims.csv", `name,claimed\notters,99.9\n${HOSTILE},50\n`);
const flags = ["--claims", claims, "--html", "results.html", "--json"];
const { teams, challenge } = JSON.parse(
  spamlab(["challenge", "grade", "contest", ...files, ...flags]),
);

/** The text of each step, as a clicker goes through them. */
async function stepsOf(page) {
  const steps = [];
  for (let isLast = false; !isLast; await page.keyboard.press("PageDown")) {
    const step = await page.locator("section:visible").boundingBox();
    const buttons = await page.locator(".stepper").boundingBox();
    if (page.viewportSize().width > 1000) assert.ok(step.y + step.height <= buttons.y);
    if (steps.length < 5) await assertAccessible(page);
    steps.push(await page.innerText("body"));
    isLast = !(await page.isVisible("#next"));
  }
  return steps;
}

for (const [screen, options] of Object.entries({ PROJECTOR, PHONE })) {
  test(`the claims come first, then the scores, then one leak at a time (${screen})`, () =>
    visit("results.html", options, async (page) => {
      const [claimed, scored, exposed, hunt, ...leaks] = await stepsOf(page);
      for (const text of ["99.9%", HOSTILE, "empty"]) assert.ok(claimed.includes(text), text);
      assert.ok(!claimed.includes(percent(teams[0].accuracy)));
      assert.ok(scored.includes(percent(teams[0].accuracy)) && /wasps.*unranked/s.test(scored));
      assert.match(exposed, /wasps\s+Its own file says/);
      assert.doesNotMatch(claimed + scored + exposed + hunt, /leak|\btag\b|column|Ask for/i);
      challenge.leaks.forEach(({ description, alone }, place) => {
        assert.deepEqual(
          leaks.filter((step) => step.includes(description)),
          [leaks[place]],
        );
        assert.ok(leaks[place].includes(percent(alone.accuracy)));
      });
      assert.equal(await page.locator("img").count(), 0);
    }));
}

test("a second try is shown beside the first, after the leaks", () => {
  write("otters.csv", read("otters.csv").replaceAll(",spam,", ",ham,"));
  spamlab(["challenge", "grade", "contest", "otters.csv", "--html", "again.html"]);
  return visit("again.html", PROJECTOR, async (page) => {
    assert.match((await stepsOf(page)).at(-1), /otters\s+99\.9% → none.*filter's tag/s);
  });
});
