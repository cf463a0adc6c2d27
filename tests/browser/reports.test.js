import assert from "node:assert/strict";
import { test } from "node:test";

import { paste, percent, read, spamlab, teachingMail, writeLines } from "./binary.js";
import { workEveryControl } from "./controls.js";
import { PHONE, PROJECTOR, assertAccessible, matrixAsSeen, visit } from "./support.js";

spamlab(["evaluate", "builtin", "--predictions", "verdicts.csv"]);
spamlab(["split", "builtin", "-o", "sides"]);
spamlab(["split", "builtin", "-o", "leaky", "--by", "random"]);
const marked = (mail) => (mail.label === "spam" ? { ...mail, text: `${mail.text} zz` } : mail);
writeLines("marked.jsonl", teachingMail().map(marked));
const sidesOf = (folder) => ["--train", `${folder}/train.jsonl`, "--test", `${folder}/test.jsonl`];

const REPORTS = [
  ["Held out", "evaluate", "builtin", "--folds", "5", "--learning-curve"],
  ["LEAKED", "evaluate", "builtin", "--by", "random"],
  ["Held out", "compare", "builtin"],
  ["Doubtful", "evaluate", "marked.jsonl", "--classifier", "linear"],
  ["Unchecked", "score", "verdicts.csv"],
  ["Held out", "score", "verdicts.csv", ...sidesOf("sides")],
  ["Repeats", "evaluate", "builtin", "--online"],
  ["Not yet split", "audit", "builtin"],
  ["Experiments", "leaks"],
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
      const figures =
        result.findings?.map(({ code }) => code) ?? result.leaks?.map(({ title }) => title);
      const shown = await page.innerText("#report");
      for (const figure of figures ?? reports.map(({ accuracy }) => percent(accuracy))) {
        assert.ok(shown.includes(figure), figure);
      }
      await assertAccessible(page);
      assert.ok((await workEveryControl(page)) > 1);
    });
  });
}

test("a mistake has its evidence, and can be searched for", async () => {
  const { matrix } = JSON.parse(
    spamlab(["evaluate", "builtin", "--folds", "5", "--json", "--html", "why.html"]),
  );
  await visit("why.html", PROJECTOR, async (page) => {
    await page.click("text=Show all");
    assert.equal(await page.locator(".mail .why").count(), Math.max(matrix[0][1], matrix[1][0]));
    assert.match(await page.innerText(".why"), /Nearest neighbour[^]*Shares/);
    await page.fill("input[type=search]", "no mail says this");
    assert.equal(await page.locator(".mail").count(), 0);
    await page.emulateMedia({ media: "print" });
    assert.doesNotMatch(await page.innerText("main"), /Pick a cell|Search/);
  });
});

test("each mistake's evidence accounts for its verdict", async () => {
  const evidenceWith = async (...flags) => {
    spamlab(["evaluate", "builtin", ...flags, "--html", "why.html", "--force"]);
    let all;
    await visit("why.html", PROJECTOR, async (page) => {
      await page.click("[aria-label^='spam called ham']");
      await page.click("text=Show all");
      all = await page.locator(".mail .why").allInnerTexts();
    });
    return all;
  };
  const cut = await evidenceWith("--max-false-positive-rate", "0.01");
  const leaning = cut.filter((why) => /Nearest neighbour: .* \(spam\)/.test(why));
  assert.ok(leaning.length > 0);
  assert.deepEqual(
    cut.filter((why) => /The threshold decided/.test(why)),
    leaning,
  );
  // A message that shares no word with training has no neighbours.
  const voted = (await evidenceWith("-k", "5")).filter((why) => /Nearest neighbour/.test(why));
  assert.ok(voted.length > 0 && voted.every((why) => /voted: [345] for ham/.test(why)), voted);
});

test("two tools that leaked are compared on the clean messages first", async () => {
  const sides = sidesOf("leaky").join(" ");
  paste(`for name in overlap bayes; do
      spamlab evaluate ${sides} --allow-leaks --classifier $name --predictions all-$name.csv
      cut -d, -f3 all-$name.csv > $name.csv
    done
    spamlab score overlap.csv bayes.csv ${sides} --html two.html --json > two.json 2> two.txt || [ $? = 3 ]`);
  const [best] = JSON.parse(read("two.json")).clean.classifiers;
  await visit("two.html", PROJECTOR, async (page) => {
    assert.match(await page.innerText("h1"), /on the clean messages$/);
    assert.ok((await page.innerText(".seal")).includes(percent(best.accuracy)));
    assert.ok((await page.innerText("#report tbody tr")).includes(percent(best.accuracy)));
    const warnings = read("two.txt").match(/(?<=^warning: ).*/gm);
    assert.ok(warnings.length > 1);
    const shown = await page.innerText("main");
    for (const warning of warnings) assert.ok(shown.includes(warning), warning);
  });
});

test("an audit marks shared words, and stamps only what leaked", async () => {
  paste(`spamlab audit ${sidesOf("leaky").join(" ")} --html leaky.html 2>/dev/null || [ $? = 3 ]`);
  await visit("leaky.html", PROJECTOR, async (page) => {
    const stamped = await page.$$eval(".panel", (panels) =>
      panels
        .filter((panel) => getComputedStyle(panel, "::before").content.includes("LEAKED"))
        .map((panel) => panel.querySelector("code")?.textContent),
    );
    assert.deepEqual(stamped, ["copies-across-split"]);
    assert.ok((await page.locator(".pair mark").count()) > 3);
    await assertAccessible(page);
  });
});

test("twenty labels keep their names and their counts on a phone", async () => {
  const names = Array.from({ length: 20 }, (_, label) => `topic-${label + 10}`);
  const rows = names.map((name, row) => [
    name,
    ...names.map((_, column) => (row === column ? 1234 : column)),
  ]);
  paste(`printf '${[["", ...names], ...rows].join("\\n")}' > twenty.csv`);
  spamlab(["score", "--matrix", "twenty.csv", "--html", "twenty.html"]);
  await visit("twenty.html", PHONE, async (page) => {
    await page.waitForSelector(".matrix .overflowing");
    const cut = await page.$$eval(".matrix :is(th, button)", (cells) =>
      cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent),
    );
    assert.deepEqual(cut, []);
    const counts = rows.map((row) => row.slice(1));
    assert.deepEqual(await matrixAsSeen(page, ".matrix"), { rows: names, columns: names, counts });
    assert.match(await page.innerText("#report"), /commonest mistakes/);
  });
});
