// The lab's four jobs in a second browser engine.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

import { pastedJson, pathOf, percent, programNamed, spamlab, urlOf } from "../binary.js";

mkdirSync(pathOf("downloads"));
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? programNamed("firefox-esr"),
  extraPrefsFirefox: {
    "browser.download.folderList": 2,
    "browser.download.dir": pathOf("downloads"),
  },
});
after(() => browser.close());
const page = await browser.newPage();
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
await page.setViewport({ width: 1366, height: 650 });
await page.goto(urlOf(process.env.LAB));

const textOf = (selector) => page.$$eval(selector, (all) => all.at(-1).textContent);
const fromCommands = async () => pastedJson(await textOf(".commands pre"));

async function settled() {
  do await sleep(200);
  while (await page.$(".busy"));
  assert.deepEqual(
    [...faults, ...(await page.$$eval(".failure", (all) => all.map((one) => one.innerText)))],
    [],
  );
}

async function press(...selectors) {
  for (const selector of selectors) {
    await page.$eval(selector, (control) => control.click());
    await settled();
  }
}

async function choose(zone, name) {
  await (await page.$(`#${zone}-files`)).uploadFile(pathOf(name));
  await settled();
}

async function download(selector, name) {
  await press(selector);
  const path = pathOf(`downloads/${name}`);
  for (let tries = 0; !(existsSync(path) && statSync(path).size > 0); tries++) {
    assert.ok(tries < 100, `${name} was not saved`);
    await sleep(100);
  }
  return path;
}

test("it scores a table of mail as the command does", async () => {
  spamlab(["split", process.env.CORPUS ?? "builtin", "-o", ".", "--by", "random"]);
  await press("#job-score");
  await choose("mail", "train.jsonl");
  await press("#next");
  assert.ok(
    (await textOf(".meters")).includes(percent((await fromCommands()).separated_split.accuracy)),
  );
  await press("#view-report");
  assert.equal(
    await textOf(".headline"),
    `overlap scores ${percent((await fromCommands()).accuracy)}`,
  );
  await press("#next", "#next", "#view-save");
  await download("#save-model", "mail.model");
});

test("it checks a score", async () => {
  await press(".steps > a", "#job-score");
  await choose("mail", "test.jsonl");
  await assert.rejects(press("#next"), /copies or near copies of training messages/);
  await press("#drop-leaks");
  assert.ok((await textOf(".report")).includes(percent((await fromCommands()).accuracy)));
});

test("a challenge is made, played, graded and revealed, and the round survives a reload", async () => {
  await press(".steps > a", "#job-teach", "#next", "#make");
  const lab = page.url();
  await page.goto(urlOf(await download("#save-class", "class.html")));
  await settled();
  await press("#next", "#next", "#next");
  await page.type("#team", "Foxes");
  await page.type("#claim", "97");
  await press("#hand-in");
  const line = await page.$eval("#line", (box) => box.value);
  await page.goto(lab);
  await settled();
  await press("#next");
  await page.type("#chat", line);
  await press("#read-chat");
  await page.reload();
  await settled();
  await page.click("#reveal");
  await sleep(1000);
  const reveal = (await browser.pages()).at(-1);
  await reveal.waitForSelector("#steps section");
  assert.match(await reveal.$eval("#steps section", (step) => step.innerText), /Foxes\s+97.0%/);
});
