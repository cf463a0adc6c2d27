// Asks the engine, which runs in a Worker. Stopping it means starting a new one.

import { labData } from "./state.js";

/** Work that nobody waits for may end by itself in this time, which keeps the mail that it read. */
const MS_BEFORE_STOPPING = 300;
const CANNOT_RUN =
  "This browser cannot run the lab. It needs WebAssembly, as in a recent Chrome, Firefox or Safari.";

export class EngineError extends Error {
  /** Whether there is no score because test messages have copies in training. */
  isLeak = false;
}

const workerAddress = trusted(
  URL.createObjectURL(new Blob([labData.worker], { type: "text/javascript" })),
);

/** @param {string} address */
function trusted(address) {
  const policies = /** @type {any} */ (globalThis).trustedTypes;
  return (
    policies?.createPolicy("worker", { createScriptURL: () => address }).createScriptURL("") ??
    address
  );
}

function startWorker() {
  const worker = new Worker(workerAddress);
  worker.postMessage({ engine: labData.engine });
  return { worker, uploads: /** @type {Set<number>} */ (new Set()) };
}

let running = startWorker();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

function restartWorker() {
  running.worker.terminate();
  running = startWorker();
}

/**
 * A value as JSON, with each upload as its id. The engine would refuse half of a character.
 * @param {unknown} value
 */
export function withUploadIds(value) {
  return JSON.stringify(value, (key, own) =>
    key === "upload" ? own?.id : (own?.toWellFormed?.() ?? own),
  );
}

/**
 * @template Result
 * @param {LabRequest} request
 * @param {Watch} watch
 * @returns {Promise<Reply<Result>>}
 */
export function ask(request, watch) {
  const turn = queue.then(() => send(request, watch));
  queue = turn.catch(() => null);
  return turn;
}

/**
 * @param {LabRequest} request
 * @param {Watch} watch
 */
function send(request, { signal, onProgress }) {
  signal.throwIfAborted();
  const { worker } = running;
  worker.postMessage(messageFor(request));
  return new Promise((resolve, reject) => {
    let isAnswered = false;
    const stop = (/** @type {unknown} */ reason) => {
      if (isAnswered) return;
      isAnswered = true;
      restartWorker();
      reject(reason);
    };
    signal.addEventListener("abort", () => setTimeout(stop, MS_BEFORE_STOPPING, signal.reason));
    worker.onerror = () => stop(new Error(CANNOT_RUN));
    worker.onmessage = ({ data: { progress, reply, contents, hasStopped, cannotRun } }) => {
      if (progress) return onProgress(progress.name, progress.done, progress.total);
      if (cannotRun) return stop(new Error(CANNOT_RUN));
      isAnswered = true;
      if (hasStopped) restartWorker();
      if (reply.error)
        return reject(Object.assign(new EngineError(reply.error), { isLeak: reply.is_leak }));
      for (const [place, file] of reply.files.entries()) file.bytes = contents[place];
      resolve(reply);
    };
  });
}

/**
 * The request, with the uploads that the engine does not hold yet. If there are any, it lets go
 * of those that this request does not need.
 * @param {LabRequest} request
 */
function messageFor(request) {
  const items = /** @type {Item[]} */ (Object.values(request).flat());
  const needed = [...new Set(items.flatMap((item) => item?.upload ?? []))];
  const missing = needed.filter(({ id }) => !running.uploads.has(id));
  if (missing.length > 0) running.uploads = new Set(needed.map(({ id }) => id));
  return {
    request: withUploadIds(request),
    isWindows: navigator.userAgent.includes("Windows"),
    held: [...running.uploads],
    missing,
  };
}
