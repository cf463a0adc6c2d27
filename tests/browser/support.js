// Writes pages with the real binary, and opens them as a double click would.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const TEACHING = fileURLToPath(new URL("../../data/teaching.jsonl", import.meta.url));
export const PROJECTOR = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 } };

const folder = mkdtempSync(join(tmpdir(), "spamlab-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function spamlab(args, status = 0) {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28 };
  const run = spawnSync(process.env.SPAMLAB ?? "spamlab", args, options);
  assert.equal(run.status, status, run.stderr ?? String(run.error));
  return run.stdout;
}

export const parseLines = (text) => text.trim().split("\n").map(JSON.parse);
export const read = (name) => readFileSync(join(folder, name), "utf8");
export const teachingMail = () => parseLines(readFileSync(TEACHING, "utf8"));
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

export function writeLines(name, values) {
  writeFileSync(join(folder, name), values.map((value) => `${JSON.stringify(value)}\n`).join(""));
  return name;
}

/** Runs `use` on the page, and fails on any error, dialog or request. */
export async function visit(name, options, use) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  const url = pathToFileURL(join(folder, name)).href;
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push("a dialog opened") && dialog.dismiss());
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  await page.goto(url);
  await use(page);
  await page.close();
  assert.deepEqual(faults, []);
}

export const pageData = async (page) => JSON.parse(await page.textContent("#data"));

/** Works every control, those that others bring forth too, and gives how many there were. */
export function workEveryControl(page) {
  return page.evaluate(() => {
    const worked = new Set();
    // A control that is redrawn at each use counts once.
    const name = (control) =>
      `${control.closest("[id]")?.id} ${control.ariaLabel} ${control.closest("li, label")?.textContent} ${control.textContent}`;
    const controls = () => [...document.querySelectorAll("button, input, select, summary")];
    const next = () =>
      controls().find((control) => control.checkVisibility() && !worked.has(name(control)));
    const set = (control, value, event) => {
      control.value = value;
      control.dispatchEvent(new Event(event));
    };
    for (let control = next(); control; control = next()) {
      worked.add(name(control));
      if (control.type === "range") {
        const was = control.value;
        for (const value of [control.min, control.max, was]) set(control, value, "input");
      } else if (control.options) {
        for (const option of control.options)
          if (!option.hidden) set(control, option.value, "change");
      } else {
        control.click();
      }
      const broken = document.querySelector("main").innerText.match(/\bNaN\b|\[object /);
      if (broken) throw new Error(`${broken[0]} is shown after: ${name(control)}`);
    }
    return worked.size;
  });
}

export async function assertAccessible(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
  const faults = await page.evaluate(async () => {
    const { violations } = await window.axe.run({ runOnly: ["wcag2a", "wcag2aa"], preload: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
  assert.deepEqual(faults, []);
  const overflow = () => document.documentElement.scrollWidth - innerWidth;
  assert.ok((await page.evaluate(overflow)) <= 0, "the page scrolls sideways");
}
