import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, PROJECTOR, TEACHING, percent, spamlab, visit } from "./support.js";
import { assertAccessible, workEveryControl } from "./support.js";

spamlab(["evaluate", TEACHING, "--predictions", "verdicts.csv"]);

const REPORTS = [
  ["Held out", "evaluate", TEACHING, "--folds", "5", "--learning-curve"],
  ["LEAKED", "evaluate", TEACHING, "--by", "random"],
  ["Held out", "compare", TEACHING],
  ["Unchecked", "score", "verdicts.csv"],
  ["Not yet split", "audit", TEACHING],
];

for (const [seal, ...command] of REPORTS) {
  test(`${command[0]} writes a working report, marked "${seal}"`, async () => {
    const result = JSON.parse(spamlab([...command, "--json", "--html", "page.html", "--force"]));
    await visit("page.html", { ...PHONE, colorScheme: "dark" }, assertAccessible);
    await visit("page.html", PROJECTOR, async (page) => {
      assert.equal(await page.textContent(".seal strong"), seal);
      assert.match(await page.innerText("#command"), new RegExp(`^spamlab ${command[0]} `));
      const reports = result.classifiers ?? [result];
      const figures = result.findings?.map(({ code }) => code);
      const shown = await page.innerText("#report");
      for (const figure of figures ?? reports.map(({ accuracy }) => percent(accuracy))) {
        assert.ok(shown.includes(figure), figure);
      }
      await assertAccessible(page);
      assert.ok((await workEveryControl(page)) > 1);
    });
  });
}
