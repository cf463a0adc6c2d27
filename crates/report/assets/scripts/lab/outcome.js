// A box that shows work in progress, and then its result or why there is none.

import { button, fill, html } from "../common/dom.js";
import { count } from "../common/figures.js";
import { capitalised } from "../common/measures.js";
import { actions } from "./controls.js";
import { ask, withUploadIds } from "./engine.js";

const MS_BETWEEN_LOOKS = 100;
const MOST_REPLIES_KEPT = 30;

/** @type {Map<string, Reply<any>>} */
const replies = new Map();

/** A control that started work is gone until that ends. It then gets the focus back. */
let lastFocused = "";
addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && !target.matches("h1, .outcome")) lastFocused = target.id;
});

/**
 * The engine's reply, drawn. One that was given before is drawn at once.
 * @template Result
 * @param {LabRequest} request
 * @param {(reply: Reply<Result>) => Child} draw
 * @param {(error: Error) => Child} [drawFailure]
 */
export function outcome(request, draw, drawFailure) {
  const key = withUploadIds(request);
  const keep = (/** @type {Reply<Result>} */ reply) => {
    replies.delete(key);
    replies.set(key, reply);
    if (replies.size > MOST_REPLIES_KEPT) replies.delete([...replies.keys()][0]);
    return reply;
  };
  const known = replies.get(key);
  if (known) return html("div", { class: "outcome" }, draw(keep(known)));
  return working(async (watch) => keep(await ask(request, watch)), draw, drawFailure);
}

/**
 * The work stops when Cancel is pressed, or when the box leaves the page.
 * @template Value
 * @param {(watch: Watch) => Promise<Value>} work
 * @param {(value: Value) => Child} draw
 * @param {(error: Error) => Child} [drawFailure]
 */
export function working(work, draw, drawFailure = failure) {
  const box = html("div", { class: "outcome", tabindex: -1 });
  const show = (/** @type {Child} */ content, isBusy = false) => {
    const hadFocus = box.contains(document.activeElement);
    fill(box, content);
    box.classList.toggle("busy", isBusy);
    if (hadFocus) box.focus({ preventScroll: true });
    const control = document.getElementById(lastFocused);
    if (box.contains(control)) control?.focus({ preventScroll: true });
  };
  const start = async () => {
    const control = new AbortController();
    const { signal } = control;
    const looking = setInterval(() => box.isConnected || control.abort(), MS_BETWEEN_LOOKS);
    const { element, onProgress } = progressLine(() => {
      control.abort();
      show(actions("Stopped.", button({}, start, "Start again")));
    });
    show(element, true);
    const drawing = await work({ signal, onProgress }).then(
      (value) => () => draw(value),
      (error) => () => drawFailure(error),
    );
    clearInterval(looking);
    if (!signal.aborted && box.isConnected) show(drawing());
  };
  start();
  return box;
}

/** @param {() => void} onCancel */
function progressLine(onCancel) {
  const [words, amount] = [
    html("span", { role: "status" }, "Working"),
    html("span", { class: "small" }),
  ];
  const bar = html("progress", { "aria-label": "Progress" });
  /** @type {Watch["onProgress"]} */
  const onProgress = (name, done, total) => {
    if (words.textContent !== capitalised(name)) words.textContent = capitalised(name);
    amount.textContent = total === 0 && done > 0 ? count(done) : "";
    if (total > 0 && done > 0) bar.value = done / total;
    else bar.removeAttribute("value");
  };
  return {
    onProgress,
    element: html(
      "p",
      { class: "progress row" },
      bar,
      words,
      amount,
      button({}, onCancel, "Cancel"),
    ),
  };
}

/** @param {{message: string}} error */
export function failure({ message }) {
  // A file's name keeps its own spelling.
  const sentence = /^[a-z]+ /.test(message) ? capitalised(message) : message;
  return html(
    "p",
    { class: "note failure", role: "alert" },
    /[.?]$/.test(sentence) ? sentence : `${sentence}.`,
  );
}

/**
 * As `outcome`, for a request that must be made afresh each time.
 * @template Result
 * @param {LabRequest} request
 * @param {(reply: Reply<Result>) => Child} draw
 */
export function freshOutcome(request, draw) {
  return working((watch) => ask(request, watch), draw);
}
