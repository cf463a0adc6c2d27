// Files in the page's memory. They are never stored.

import { count } from "../common/figures.js";

export const MOST_MEGABYTES = 200;
export const MOST_FILES = 100_000;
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

/** @type {WeakMap<Reply, Upload>} */
const uploadsOfReplies = new WeakMap();

/**
 * A file that the engine made, for another request.
 * @param {Reply} reply
 * @param {string} path
 * @returns {Item}
 */
export function itemIn(reply, path) {
  if (!uploadsOfReplies.has(reply)) uploadsOfReplies.set(reply, uploadOf(reply.files));
  return { upload: uploadsOfReplies.get(reply), path };
}

/**
 * Every file among what was dropped. It stops once there are too many.
 * @param {FileSystemEntry[]} entries
 * @param {Watch} watch
 */
export async function filesAmong(entries, { signal, onProgress }) {
  /** @type {FileSystemFileEntry[]} */
  const found = [];
  for (const entry of entries) {
    if (entry.isFile) found.push(/** @type {FileSystemFileEntry} */ (entry));
    else entries.push(...(await entriesIn(/** @type {FileSystemDirectoryEntry} */ (entry))));
    requireFewEnough(entries.length);
    signal.throwIfAborted();
  }
  /** @type {ChosenFile[]} */
  const files = [];
  const opened = async (/** @type {FileSystemFileEntry} */ entry) => ({
    path: entry.fullPath.slice(1),
    file: await new Promise((resolve, reject) => entry.file(resolve, reject)),
  });
  while (files.length < found.length) {
    onProgress("listing the files", files.length, found.length);
    const next = found.slice(files.length, files.length + FILES_AT_ONCE);
    files.push(...(await Promise.all(next.map(opened))));
    signal.throwIfAborted();
  }
  return files;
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
  if (files <= MOST_FILES) return;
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
export async function upload(files, others, { signal, onProgress }, mayGroup) {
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
  while (own.files.length < files.length) {
    onProgress("opening the files", own.files.length, files.length);
    const portion = files.slice(own.files.length, own.files.length + FILES_AT_ONCE);
    own.files.push(...(await Promise.all(portion.map(opened))));
    signal.throwIfAborted();
  }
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
