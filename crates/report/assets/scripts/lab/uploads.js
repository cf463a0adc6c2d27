// Files in the page's memory. They are never stored.

import { count } from "../common/figures.js";

export const MOST_MEGABYTES = 200;
const MOST_FILES = 100_000;
const FILES_AT_ONCE = 200;
/** More loose files than this are taken as one folder. */
const MOST_LOOSE_FILES = 12;

/** @typedef {{path: string, file: File}} ChosenFile */

let uploadsSoFar = 0;

/**
 * @param {{name: string, bytes: ArrayBuffer | string}[]} files
 * @returns {Upload}
 */
export function uploadOf(files) {
  const encoded = files.map(({ name, bytes }) => ({
    name,
    bytes: typeof bytes === "string" ? new TextEncoder().encode(bytes).buffer : bytes,
  }));
  return { id: ++uploadsSoFar, files: encoded };
}

/**
 * A file that the engine made, for another request.
 * @param {Reply} reply
 * @param {string} path
 * @returns {Item}
 */
export function itemIn(reply, path) {
  reply.upload ??= uploadOf(reply.files);
  return { upload: reply.upload, path };
}

/**
 * Every file among what was dropped. It stops once there are too many.
 * @param {FileSystemEntry[]} entries
 * @param {Watch} watch
 */
export async function filesAmong(entries, watch) {
  /** @type {FileSystemFileEntry[]} */
  const found = [];
  for (const entry of entries) {
    if (entry.isFile) found.push(/** @type {FileSystemFileEntry} */ (entry));
    else entries.push(...(await entriesIn(/** @type {FileSystemDirectoryEntry} */ (entry))));
    requireFewEnough(entries.length);
    watch.signal.throwIfAborted();
  }

  const opened = async (/** @type {FileSystemFileEntry} */ entry) => ({
    path: entry.fullPath.slice(1),
    file: await new Promise((resolve, reject) => entry.file(resolve, reject)),
  });
  return inPortions(found, opened, "listing the files", watch);
}

/**
 * Opens some files at a time, so that the work can be followed and stopped.
 * @template Closed, Open
 * @param {Closed[]} files
 * @param {(file: Closed) => Promise<Open>} open
 * @param {string} task
 * @param {Watch} watch
 */
async function inPortions(files, open, task, { signal, onProgress }) {
  /** @type {Open[]} */
  const done = [];
  while (done.length < files.length) {
    onProgress(task, done.length, files.length);
    const portion = files.slice(done.length, done.length + FILES_AT_ONCE);
    done.push(...(await Promise.all(portion.map(open))));
    signal.throwIfAborted();
  }
  return done;
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesIn(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    requireFewEnough(entries.push(...more));
  }
}

/** @param {number} files */
function requireFewEnough(files) {
  if (files > MOST_FILES)
    throw new Error(
      `That is more than the lab's limit of ${count(MOST_FILES)} files. Choose fewer, or use the spamlab command.`,
    );
}

/**
 * Reads the files, if they fit beside `others`, and gives each outermost file or folder.
 * @param {ChosenFile[]} files
 * @param {Item[]} others
 * @param {Watch} watch
 * @param {boolean} mayGroup Whether many loose files may be taken as one folder.
 * @returns {Promise<Item[]>}
 */
export async function upload(files, others, watch, mayGroup) {
  if (files.length === 0) throw new Error("There are no files in that. Choose something else.");
  const held = [...new Set(others.map((item) => item.upload))].flatMap((one) => one?.files ?? []);
  requireFewEnough(held.length + files.length);
  const outermost = [...new Set(files.map(({ path }) => path.split("/")[0]))].sort();
  const isGrouped = mayGroup && outermost.length > MOST_LOOSE_FILES;
  const own = uploadOf([]);
  const folder = others.length > 0 ? `mail-${own.id}` : "mail";
  let bytes = held.reduce((total, file) => total + file.bytes.byteLength, 0);
  const makeRoom = (/** @type {number} */ more) => {
    bytes += more;
    if (bytes <= MOST_MEGABYTES * 1e6) return;
    throw new Error(
      `That is more than the lab's limit of ${MOST_MEGABYTES} MB in all. Choose less, or use the spamlab command.`,
    );
  };
  const opened = async (/** @type {ChosenFile} */ chosen) => ({
    name: isGrouped ? `${folder}/${chosen.path}` : chosen.path,
    bytes: await contentOf(chosen, makeRoom),
  });
  own.files = await inPortions(files, opened, "opening the files", watch);
  return (isGrouped ? [folder] : outermost).map((path) => ({ upload: own, path }));
}

/**
 * A file is measured as it streams in. Asking for its size first would wait for the disk, file by
 * file, and take as long again.
 * @param {ChosenFile} chosen
 * @param {(bytes: number) => void} makeRoom
 */
async function contentOf({ path, file }, makeRoom) {
  const reader = file.stream().getReader();
  const fail = () => {
    throw new Error(
      `${path} cannot be opened. Close any program that is using it, and choose it again.`,
    );
  };
  const pieces = [];
  for (;;) {
    const { value } = await reader.read().catch(fail);
    if (!value) break;
    makeRoom(value.length);
    pieces.push(value);
  }
  return pieces.length === 1 ? pieces[0].slice().buffer : new Blob(pieces).arrayBuffer();
}
