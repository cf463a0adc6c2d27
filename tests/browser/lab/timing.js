// For scripts/benchmark: opens the lab, runs its demo, and prints the times as JSON.
//
//   node timing.js LAB FOLDER

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const [lab, folder] = process.argv.slice(2).map((path) => resolve(path));
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
page.setDefaultTimeout(600_000);

await page.goto(pathToFileURL(lab).href);
await page.click("#job-score");
await page.waitForSelector(".counts");
// The browser lists a folder before it tells the page, and no page can shorten that.
await page.evaluate(() => addEventListener("change", () => (window.listedAt = Date.now()), true));
const chosenAt = Date.now();
await page.setInputFiles("#mail-folder", folder);
await page.waitForSelector(".panel:has(.items) .counts");
await page.click("#next");
await page.waitForSelector(".meter");
const shownAt = Date.now();
const result = {
  from_choosing: (shownAt - chosenAt) / 1000,
  from_listing: (shownAt - (await page.evaluate(() => window.listedAt))) / 1000,
  scores: await page.locator(".meter strong").allInnerTexts(),
};
console.log(JSON.stringify(result));
await browser.close();
