// Runs the engine, after the bindings that wasm-bindgen generated for `worker.rs`.
// The page starts it as a Worker, sends it the engine, and then one request at a time.

/* global wasm_bindgen */

const MS_BETWEEN_REPORTS = 80;

/** @type {Promise<boolean>} Whether the engine could be loaded. */
let loading;
/** @type {ArrayBuffer[]} */
let contents = [];
/** Running out of memory is the one way to stop without a word. */
let panicMessage = JSON.stringify({
  error:
    "The lab ran out of memory. That is too much mail for this browser, or a file is damaged. Use less mail, or the spamlab command.",
});
let [lastReport, lastName] = [0, ""];

Object.assign(globalThis, {
  takeFile: (/** @type {Uint8Array<ArrayBuffer>} */ content) =>
    contents.push(content.slice().buffer),
  setPanicMessage: (/** @type {string} */ failure) => (panicMessage = failure),
  /** @type {Watch["onProgress"]} */
  reportProgress(name, done, total) {
    if (name === lastName && Date.now() < lastReport + MS_BETWEEN_REPORTS) return;
    [lastReport, lastName] = [Date.now(), name];
    postMessage({ progress: { name, done, total } });
  },
});

/** @param {string} base64 Of gzipped WebAssembly. */
async function load(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, place) => text.charCodeAt(place));
  // Not a Blob: on a page from `file://`, WebKit cannot read one in a Worker.
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(unpacked).arrayBuffer() });
}

/** @param {Upload} upload */
function handOver({ id, files }) {
  for (const { name, bytes } of files) wasm_bindgen.addFile(name, new Uint8Array(bytes));
  wasm_bindgen.finishUpload(id);
}

addEventListener("message", async ({ data: { engine, request, isWindows, held, missing } }) => {
  if (engine)
    return void (loading = load(engine).then(
      () => true,
      () => false,
    ));
  if (!(await loading)) return postMessage({ cannotRun: true });
  try {
    contents = [];
    wasm_bindgen.keepOnly(held);
    missing.forEach(handOver);
    const reply = JSON.parse(wasm_bindgen.answer(request, isWindows));
    postMessage({ reply, contents }, { transfer: contents });
  } catch {
    postMessage({ reply: JSON.parse(panicMessage), hasStopped: true });
  }
});
