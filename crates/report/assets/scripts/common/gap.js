import { html } from "./dom.js";
import { percent, points } from "./figures.js";

/** @typedef {Omit<Price, "noise" | "repeats">} Gap */

/** @param {Gap} price */
export function gapVerdict({ gap, exceeds_noise }) {
  if (!exceeds_noise) return "within noise";
  return gap > 0 ? "inflated" : "lowered";
}

/**
 * The honest and the leaky score on one line from `floor` to 100%, then the gap between them.
 * @param {Gap} price
 * @param {number} floor
 */
export function gapLine(price, floor) {
  const verdict = gapVerdict(price);
  const place = (/** @type {number} */ share) => (share - floor) / (1 - floor);
  const [low, high] = [Math.min(price.honest, price.leaky), Math.max(price.honest, price.leaky)];
  const pin = (/** @type {"honest" | "leaky"} */ kind, /** @type {boolean} */ isLower) =>
    html(
      "span",
      { class: `end ${kind} ${isLower ? "lower" : "upper"}`, "--at": place(price[kind]) },
      html("i", { class: `pin ${kind}`, role: "img", "aria-label": kind }),
      html("span", percent(price[kind])),
    );
  const track = html(
    "span",
    { class: "track" },
    html("span", { class: "stretch", "--from": place(low), "--to": place(high) }),
    pin("honest", price.gap >= 0),
    pin("leaky", price.gap < 0),
  );
  const size = html(
    "span",
    { class: verdict === "inflated" ? "gap inflated" : "gap" },
    html("b", points(price.leaky, price.honest)),
    html("small", verdict),
  );
  return [track, size];
}
