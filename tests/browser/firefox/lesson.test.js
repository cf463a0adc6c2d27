// The lesson in a second browser engine, driven over WebDriver BiDi.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { parseLines, programNamed, spamlab, urlOf, writeLines } from "../binary.js";
import { assertBothSheets } from "../printing.js";
import { workEveryControl } from "../controls.js";

spamlab(["workshop", "-o", "lesson.html"]);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? programNamed("firefox-esr"),
});
after(() => browser.close());

async function visit(use) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(urlOf("lesson.html"));
  await use(page);
  await context.close();
  assert.deepEqual(faults, []);
}

const textOf = (page, selector) => page.$eval(selector, (element) => element.innerText);

test("every control works", () =>
  visit(async (page) => {
    await page.click("#reveal-all");
    assert.ok((await workEveryControl(page)) > 150);
  }));

test("typed mail gets the binary's verdict, and survives a reload", () =>
  visit(async (page) => {
    const text = "Don't miss your ＦＲＥＥ £1,000 prize at www.example.com 免费";
    const { stored } = JSON.parse(await page.$eval("#data", (data) => data.textContent)).lesson
      .bench;
    spamlab(["train", writeLines("stored.jsonl", stored), "-o", "model"]);
    const [{ predicted, explanation }] = parseLines(
      spamlab(["classify", "--model", "model", "--text", text, "--explain", "--json"]),
    );
    await page.click("#classifier-guess .choices button");
    await page.$eval("#query", (box) => box.select());
    await page.type("#query", text);
    const scrolled = await page.evaluate(() => scrollY);
    await page.reload();
    assert.equal(await textOf(page, "#verdict .chip"), predicted);
    const shares = `shares ${explanation.neighbours[0].shared_words.length} of your ${explanation.query_words} words`;
    assert.equal(await textOf(page, "#neighbours .about b"), shares);
    assert.ok(scrolled > 0 && Math.abs((await page.evaluate(() => scrollY)) - scrolled) < 2);
  }));

test("it prints a worksheet and an answer sheet", () =>
  visit(async (page) => {
    await page.click("#errors-guess button");
    await assertBothSheets(page);
  }));
