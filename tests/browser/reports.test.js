import assert from "node:assert/strict";
import { test } from "node:test";

import { paste, percent, read, spamlab } from "./binary.js";
import { workEveryControl } from "./controls.js";
import { PHONE, PROJECTOR, assertAccessible, visit } from "./support.js";

spamlab(["evaluate", "builtin", "--predictions", "verdicts.csv"]);

const REPORTS = [
  ["Held out", "evaluate", "builtin", "--folds", "5", "--learning-curve"],
  ["LEAKED", "evaluate", "builtin", "--by", "random"],
  ["Held out", "compare", "builtin"],
  ["Unchecked", "score", "verdicts.csv"],
  ["Not yet split", "audit", "builtin"],
];

for (const [seal, ...command] of REPORTS) {
  test(`${command[0]} writes a working report, marked "${seal}"`, async () => {
    const result = JSON.parse(spamlab([...command, "--json", "--html", "page.html", "--force"]));
    await visit("page.html", { ...PHONE, colorScheme: "dark" }, assertAccessible);
    await visit("page.html", PROJECTOR, async (page) => {
      assert.equal(await page.textContent(".seal strong"), seal);
      const reproduce = await page.innerText("#command");
      assert.match(reproduce, new RegExp(`^spamlab ${command[0]} `));
      paste(`rm -f reproduced.html; ${reproduce}`);
      assert.ok(read("reproduced.html") === read("page.html"));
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
