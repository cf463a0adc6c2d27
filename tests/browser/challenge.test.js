import assert from "node:assert/strict";
import { test } from "node:test";

import { percent, read, spamlab, write } from "./binary.js";
import { PHONE, PROJECTOR, assertAccessible, visit } from "./support.js";

const HOSTILE = "<img src=x onerror=alert(1)>";

spamlab(["challenge", "new", "-o", "contest", "--seed", "0"]);
spamlab(["train", "contest/learners/train.csv", "--classifier", "linear", "-o", "model"]);
const sealed = "contest/learners/sealed.csv";
spamlab(["classify", "--model", "model", sealed, "--predictions", "otters.csv"]);
const files = ["otters.csv", write(`${HOSTILE}.csv`, read("otters.csv")), write("empty.csv", "")];
const claims = write("claims.csv", `name,claimed\notters,99.9\n${HOSTILE},50\n`);
const flags = ["--claims", claims, "--html", "results.html", "--json"];
const { teams, challenge } = JSON.parse(
  spamlab(["challenge", "grade", "contest", ...files, ...flags]),
);

for (const [screen, options] of Object.entries({ PROJECTOR, PHONE })) {
  test(`the claims come first, then the reveal, then the leaks (${screen})`, async () => {
    await visit("results.html", options, async (page) => {
      const step = async () => {
        await assertAccessible(page);
        return page.innerText("main");
      };
      const claimed = await step();
      for (const text of ["99.9%", HOSTILE, "empty.csv"]) assert.ok(claimed.includes(text), text);
      assert.ok(!claimed.includes(percent(teams[0].accuracy)) && !claimed.includes("tag"));

      await page.click("text=Break the seal");
      const revealed = await step();
      assert.ok(revealed.includes(percent(teams[0].accuracy)) && revealed.includes("filter-tag"));

      await page.click("text=Show the leaks");
      const leaks = await step();
      for (const { description, alone } of challenge.leaks) {
        assert.ok(leaks.includes(description) && leaks.includes(percent(alone.accuracy)));
      }
      assert.equal(await page.locator("img").count(), 0);
    });
  });
}
