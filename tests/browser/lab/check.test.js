import assert from "node:assert/strict";
import { test } from "node:test";

import { paste, pastedJson, percent, read, spamlab } from "../binary.js";
import { inLab } from "./lab.js";

const [training, tested] = ["theirs/train.csv", "theirs/test.csv"];
spamlab([
  "split",
  process.env.CORPUS ?? "builtin",
  "-o",
  "theirs",
  "--by",
  "random",
  "--format",
  "csv",
]);
paste(`cp ${training} ${tested} .`);
spamlab([
  "evaluate",
  "--train",
  training,
  "--test",
  tested,
  "--allow-leaks",
  "--predictions",
  "said.csv",
]);

test("the example works at once, and its commands give its figures", () =>
  inLab("check", async (person) => {
    await person.press("#next");
    assert.match(await person.text(".seal"), /LEAKED/);
    await person.press("#next");
    const { accuracy, clean } = pastedJson(await person.commands());
    for (const share of [accuracy, clean.accuracy])
      assert.ok((await person.text()).includes(percent(share)));
  }));

test("someone's split and predictions get the command's audit and review", () =>
  inLab("check", async (person) => {
    await person.choose("training", training);
    await person.open("Audit");
    assert.match(await person.text(), /The test mail is missing/);
    await person.open("Files");
    await person.choose("test", tested);
    await person.open("Score");
    assert.match(await person.text(".failure"), /test messages are copies/);
    await person.press("#drop-leaks");
    assert.ok(
      (await person.text(".headline")).includes(
        percent(pastedJson(await person.commands()).accuracy),
      ),
    );

    await person.open("Files");
    await person.choose("predictions", "said.csv");
    for (const step of ["Audit", "Score"]) {
      await person.open(step);
      await person.save(".save-report", "from-lab.html");
      paste(`${await person.commands()} --html from-command.html --force >/dev/null || [ $? = 3 ]`);
      assert.ok(read("from-lab.html") === read("from-command.html"), step);
    }
    await person.open("Audit");
    await person.press(".finding:has-text('copies-across-split') .fix");
    await person.save("#save-split");
    assert.equal(pastedJson(await person.commands()).leaked_messages, 0);
  }));
