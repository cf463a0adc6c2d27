// The challenge from both sides, the lesson and its exercises.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import {
  jsonOf,
  paste,
  pastedJson,
  percent,
  read,
  spamlab,
  teachingMail,
  write,
} from "../binary.js";
import { inLab } from "./lab.js";

async function handIn(person, team, name) {
  await person.type("#team", team);
  await person.type("#claim", await person.text(".estimate strong"));
  return person.save("#hand-in", name);
}

/** Presses the audit's buttons for what was planted, and tests on every row. */
async function mendByClicking(person, tag) {
  await person.press("#improve");
  await person.press("#open-audit");
  const buttons = [`the text “${tag}”`, "Drop copies", "the column “id”"].map(
    (words) => `.switch:has-text("${words}")`,
  );
  for (const selector of [...buttons, ".finding:has-text('shortcut-column') .switch"])
    await person.press(`${selector} >> nth=0`);
  await person.pick("#by", "");
  await person.press("#folds");
}

const tagOf = (folder) =>
  JSON.parse(read(`${folder}/instructor/challenge.json`)).leaks[1].description.split(
    " is at the start",
  )[0];
const verdicts = (name) =>
  read(name)
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));

test("a team is fooled by the command's challenge, mends it by clicking, and keeps its choices", () =>
  inLab("play", async (person) => {
    spamlab(["challenge", "new", "-o", "contest", "--seed", "3"]);
    await person.chooseFolder("task", "contest/learners");
    await person.press("#next");
    await person.type("#search", tagOf("contest"));
    assert.match(await person.text(".counts"), /ham \d\s+spam \d\d\d/);
    await person.press("#next");
    assert.doesNotMatch(await person.text(), /leak|audit/i);
    const [first] = jsonOf([
      "challenge",
      "grade",
      "contest",
      await handIn(person, "Red pandas"),
    ]).teams;
    assert.ok(
      first.claimed > first.interval[1] && first.relied_on.length > 0,
      JSON.stringify(first),
    );

    await person.press("#next");
    await mendByClicking(person, tagOf("contest"));
    const estimate = await person.text(".estimate strong");
    await person.reload();
    assert.doesNotMatch(await person.stored(), /Nell/);
    await person.choose("task", "contest/learners/train.csv");
    assert.match(await person.text(".failure"), /sealed.csv/);
    await person.choose("task", "contest/learners/sealed.csv");
    assert.equal(await person.text(".estimate strong"), estimate);

    // The browser numbers a second download.
    const [second] = jsonOf([
      "challenge",
      "grade",
      "contest",
      await handIn(person, "Red pandas", "Red pandas (1).csv"),
    ]).teams;
    assert.deepEqual(
      [second.name, second.submissions, second.relied_on, second.leaked],
      ["Red pandas", 2, [], false],
    );
    assert.ok(second.points > first.points + 0.1);

    await person.press("#column-1");
    paste("cp contest/learners/*.csv .");
    assert.equal(
      percent(pastedJson(await person.commands()).accuracy),
      await person.text(".estimate strong"),
    );
    await handIn(person, "otters", "from-lab.csv");
    paste(await person.text(".panel:has(#hand-in) pre"));
    assert.deepEqual(
      verdicts("from-lab.csv").map(([id, said]) => [id, said]),
      verdicts("otters.csv").map(([id, , said]) => [id, said]),
    );
  }));

test("a practice needs no folder, and is graded on the spot", () =>
  inLab("play", async (person) => {
    await person.press("#practise");
    await person.open("First try");
    await person.reload();
    await person.type("#team", "Solo");
    await person.type("#claim", "lots");
    await person.press("#hand-in");
    assert.match(await person.text(".failure"), /not an accuracy/);
    await person.type("#claim", "99,5");
    await person.press("#hand-in");
    assert.match(await (await person.tab("#reveal")).innerText("section:visible"), /Solo\s+99.5%/);
  }));

test("an instructor makes the command's challenge, and no round is lost", () =>
  inLab("teach", async (person) => {
    const corpus = process.env.CORPUS ? [process.env.CORPUS] : [];
    if (process.env.CORPUS) await person.chooseFolder("mail", process.env.CORPUS);
    await person.press("#next");
    await person.press("#make");
    await person.save("#save-learners");
    await person.save("#save-instructor");
    paste(
      "mkdir lab && cd lab && unzip -q ../instructor.zip && unzip -q ../learners.zip -d contest",
    );
    const { seed } = JSON.parse(read("lab/contest/instructor/challenge.json"));
    assert.ok(!(await person.text()).includes(seed));
    spamlab(["challenge", "new", ...corpus, "-o", "again", "--seed", String(seed)]);
    paste("diff -r -x gradings.jsonl -x progress.csv again lab/contest");

    for (const classifier of ["bayes", "cosine"]) {
      spamlab([
        "train",
        "again/learners/train.csv",
        "--classifier",
        classifier,
        "-o",
        `${classifier}.model`,
      ]);
      spamlab([
        "classify",
        "--model",
        `${classifier}.model`,
        "again/learners/sealed.csv",
        "--predictions",
        `${classifier}.csv`,
      ]);
    }
    await person.open("Grade");
    await person.choose("entries", "bayes.csv", write("empty.csv", ""));
    await person.press("#grade");
    assert.match(await person.text(".failure"), /Not graded: empty.csv/);
    await person.type("#claim-0", "99");
    await person.press("#grade-claims");

    await person.reload();
    assert.match(await (await person.tab("#reveal")).innerText("section:visible"), /bayes\s+99.0%/);
    await person.choose("entries", write("bayes (2).csv", read("cosine.csv")));
    await person.press("#grade");
    await person.save("#reveal-save");
    await person.save("#save-instructor");

    write("claims.csv", "name,claimed\nbayes,99");
    for (const flags of [[], ["--claims", "claims.csv"]])
      spamlab(["challenge", "grade", "again", "bayes.csv", ...flags]);
    spamlab(["challenge", "grade", "again", "bayes (2).csv", "--html", "from-command.html"]);
    const dataOf = (page) => read(page).match(/id="data">(.*)<\/script>/)[1];
    assert.equal(dataOf("results.html"), dataOf("from-command.html"));
    paste("cd lab && unzip -qo ../instructor.zip && diff -r contest ../again");
  }));

test("the command's challenge opens with its rounds, which a second opening does not repeat", () =>
  inLab("teach", async (person) => {
    spamlab(["challenge", "new", "-o", "theirs", "--seed", "5"]);
    const entry = write(
      "guess.csv",
      `id,predicted\n${verdicts("theirs/instructor/sealed.csv")
        .map(([id]) => `${id},ham`)
        .join("\n")}`,
    );
    spamlab(["train", "theirs/learners/train.csv", "-o", "theirs.model"]);
    spamlab([
      "classify",
      "--model",
      "theirs.model",
      "theirs/learners/sealed.csv",
      "--predictions",
      entry,
      "--force",
    ]);
    spamlab(["challenge", "grade", "theirs", entry]);
    await person.open("Grade");
    await person.chooseFolder("contest-folder", "theirs");
    await person.choose("entries", entry);
    await person.press("#grade");
    await person.open("Challenge");
    await person.press("#another");
    await person.chooseFolder("contest-folder", "theirs");
    await person.open("Grade");
    assert.equal(verdicts(await person.save("#save-progress"))[0][1], "2");
  }));

test("an instructor.zip of release 0.2.0 opens with its rounds", () =>
  inLab("teach", async (person) => {
    const stored = (name) =>
      fileURLToPath(new URL(`../../formats/challenge-2/${name}`, import.meta.url));
    await person.open("Grade");
    await person.choose("contest-folder", stored("instructor.zip"));
    await person.choose("entries", stored("otters.csv"));
    await person.press("#grade");
    const [name, rounds] = verdicts(await person.save("#save-progress"))[0];
    assert.deepEqual([name, rounds], ["otters", "2"]);
  }));

test("the learners' files can be made again after a reload, and a rehearsal is not a round", () =>
  inLab("teach", async (person) => {
    await person.open("Challenge");
    await person.press("#make");
    await person.save("#save-learners", "first.zip");
    await person.reload();
    await person.press("#remake");
    await person.press("#make-again");
    paste(`cmp first.zip ${await person.save("#save-learners", "second.zip")}`);
    await person.open("Grade");
    await person.press("#rehearse");
    assert.match(await (await person.tab("#rehearsed")).innerText("section:visible"), /The hasty/);
    assert.doesNotMatch(await person.stored(), /The hasty/);
  }));

test("the lesson is the command's, and a private mailbox stays private unless it is released", () =>
  inLab("teach", async (person) => {
    await person.open("Lesson");
    await person.save("#save-lesson", "from-lab.html");
    paste(`${await person.commands()} && cmp lesson.html from-lab.html`);
    const lesson = await person.tab("#open-lesson");
    assert.ok((await lesson.locator("#corpus-dots .dot").count()) > 100);

    const mbox = (wanted) =>
      teachingMail()
        .filter(({ label }) => label === wanted)
        .map(
          ({ text }) =>
            `From - Mon Jan  1 00:00:00 2024\nX-Mozilla-Status: 0001\nSubject: ${text.replace(/^From /gm, ">From ")}\n\n`,
        )
        .join("");
    await person.open("Mail");
    await person.choose("mail", write("Inbox", mbox("ham")), write("Junk", mbox("spam")));
    await person.open("Lesson");
    await person.save("#save-lesson", "from-lab.html");
    paste(`${await person.commands()} --force && cmp lesson.html from-lab.html`);
    assert.doesNotMatch(read("from-lab.html"), /Tarnbrook|Junk/);
    await person.open("Challenge");
    await person.press("#make");
    assert.match(await person.text(".failure"), /private mailbox.*“Use private mail”/);
    await person.press("#allow-private");
    await person.press("#make");
    assert.match(await person.text(), /Your challenge/);
  }));

test("the four exercises show what their commands do, and their answers hold", () =>
  inLab("teach", async (person) => {
    await person.open("Exercises");
    await person.press("#trial-1");
    assert.match(await person.text(".failure"), /480 of the 480/);
    const run = async (exercise, trial) => {
      await person.press(`#exercise-${exercise}`);
      await person.press(`#trial-${trial}`);
      paste("rm -rf split careless");
      return [pastedJson(await person.commands()), await person.text(".report")];
    };
    const assertShown = (text, share) =>
      assert.ok(text.includes(percent(share)), `${share} in ${text}`);
    const [[forced, forcedText], [honest, honestText]] = [await run(1, 2), await run(1, 3)];
    assertShown(forcedText, 1);
    assertShown(honestText, honest.accuracy);
    assert.ok(forced.accuracy === 1 && honest.intervals.accuracy[0] > honest.baseline_accuracy);
    const [rare, rareText] = await run(2, 2);
    assertShown(rareText, rare.precision_at_prevalence);
    assert.ok(rare.precision_at_prevalence > 0.5 && rare.precision_at_prevalence < 0.6);
    const [audit, auditText] = await run(3, 1);
    assert.ok(auditText.includes(audit.findings[0].message));
    const [{ leaks }, leakText] = await run(4, 1);
    assertShown(leakText, leaks[0].leaky);
    assert.ok(leaks[0].leaky > 0.7);
  }));
