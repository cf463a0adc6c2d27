// For scripts/benchmark: opens the lab, runs its demo, and prints the times as JSON.
//
//   node timing.js LAB [FOLDER]

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const [lab, folder] = process.argv.slice(2).map((path) => resolve(path));
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
const devtools = await browser.newBrowserCDPSession();
const page = await browser.newPage();
page.setDefaultTimeout(600_000);

/** The time on the clock, and the processor time of all the browser's pages and their Workers. */
async function seconds() {
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  const pages = processInfo.filter(({ type }) => type === "renderer");
  return [performance.now() / 1000, pages.reduce((total, { cpuTime }) => total + cpuTime, 0)];
}

let start = await seconds();
await page.goto(pathToFileURL(lab).href);
await page.click("#job-score");
if (folder) {
  await page.waitForSelector(".counts");
  await page.setInputFiles("#mail-folder", folder);
  await page.waitForSelector(".panel:has(.items) .counts");
}
const chosen = await seconds();
const choosing = chosen[0] - start[0];
if (folder) start = chosen;
await page.click("#next");
await page.waitForSelector(".meter");
const end = await seconds();
const scores = await page.locator(".meter strong").allInnerTexts();
console.log(
  JSON.stringify({ choosing, clock: end[0] - start[0], processor: end[1] - start[1], scores }),
);
await browser.close();
