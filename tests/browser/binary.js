// Runs the real binary in a folder of its own.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "spamlab-"));
after(() => rmSync(folder, { recursive: true }));

export const programNamed = (name) => execFileSync("which", [name]).toString().trim();
const BINARY = process.env.SPAMLAB ?? programNamed("spamlab");

function run(program, args, input, statuses = [0]) {
  const result = spawnSync(program, args, {
    cwd: folder,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  assert.ok(
    statuses.includes(result.status),
    `${args.join(" ")}\n${result.stderr ?? result.error}`,
  );
  return result;
}

export const spamlab = (args) => run(BINARY, args).stdout;
/** Its result, even if it found a leak. */
export const jsonOf = (args) => JSON.parse(run(BINARY, [...args, "--json"], "", [0, 3]).stdout);
/** What it says on standard error. */
export const notesOf = (args) => run(BINARY, args).stderr;
/** Runs lines as a shell would if they were pasted, and stops at the first that fails. */
export const paste = (lines) =>
  run("sh", ["-ec", `spamlab() { "$0" "$@"; }\n${lines}`, BINARY]).stdout;
/** The same for one command, which may find a leak. */
export const pastedJson = (lines) =>
  JSON.parse(paste(`${lines} --json || [ $? = 3 ]`).replace(/^[^]*?^(?=\{)/m, ""));
export const textOfPdf = (bytes) =>
  run("pdftotext", ["-", "-"], bytes).stdout.normalize("NFKC").replace(/\s+/g, " ");

export const parseLines = (text) => text.trim().split("\n").map(JSON.parse);
export const pathOf = (name) => resolve(folder, name);
export const read = (name) => readFileSync(pathOf(name), "utf8");
export const urlOf = (name) => pathToFileURL(pathOf(name)).href;
/** As the engine rounds: an exact tie, such as 81.25, goes to the even digit. */
const tenths = new Intl.NumberFormat("en", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  roundingMode: "halfEven",
});
export const percent = (share) => `${tenths.format((100 * share).toFixed(30))}%`;
/** Each message that the binary reads in a corpus, with its distinct words. */
export const recordsOf = (corpus) => parseLines(spamlab(["inspect", corpus, "--records"]));

export function teachingMail() {
  const withoutWords = ({ id, label, sender, date, text }) => ({ id, label, sender, date, text });
  return recordsOf("builtin").map(withoutWords);
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

export const writeLines = (name, values) =>
  write(name, values.map((value) => `${JSON.stringify(value)}\n`).join(""));
