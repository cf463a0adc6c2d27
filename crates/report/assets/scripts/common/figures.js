// Numbers as people read them, and as the terminal prints them.

/** @param {number} number */
export function count(number) {
  return number.toLocaleString("en-US");
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function several(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * `toFixed` rounds an exact half up, where the terminal rounds it to the even digit.
 * @param {number} number
 * @param {number} decimals
 */
export function fixed(number, decimals) {
  const exact = number.toFixed(decimals + 30);
  return /[02468]50{29}$/.test(exact) ? exact.slice(0, -30) : number.toFixed(decimals);
}

/**
 * A label inside a sentence. Any but the two everyday ones is quoted.
 * @param {string} label
 */
export function named(label) {
  return label === "spam" || label === "ham" ? label : `"${label}"`;
}

/**
 * One, and more where that would pass a near miss off as 100% or 0%.
 * @param {number} share
 */
function decimalsOf(share) {
  const hides = (/** @type {number} */ decimals) => {
    const scale = 10 ** (decimals + 2);
    return !Number.isInteger(share) && Math.round(share * scale) === Math.round(share) * scale;
  };
  return [1, 2, 3, 4].find((decimals) => !hides(decimals)) ?? 5;
}

/** @param {number | null} share */
export function percent(share) {
  return share === null ? "undefined" : `${fixed(100 * share, decimalsOf(share))}%`;
}

/**
 * `share` minus `other` in percentage points, as a reader of the two figures would subtract them.
 * @param {number} share
 * @param {number} other
 */
export function gapBetween(share, other) {
  return parseFloat(percent(share)) - parseFloat(percent(other));
}

/** @param {Interval} interval */
export function percentRange([low, high]) {
  return `${fixed(100 * low, 1)}–${fixed(100 * high, 1)}%`;
}

/**
 * That gap, with its sign.
 * @param {number} share
 * @param {number} other
 */
export function points(share, other) {
  const gap = gapBetween(share, other);
  const size = Math.abs(gap).toFixed(Math.max(decimalsOf(share), decimalsOf(other)));
  return gap === 0 ? "0.0" : `${gap > 0 ? "+" : "−"}${size}`;
}

/**
 * Up to four decimals; a tie-break is smaller, and must not read as zero.
 * @param {number} score
 */
export function scoreText(score) {
  const decimals = Math.abs(score) < 1e-4 ? 7 : 4;
  return score
    .toFixed(decimals)
    .replace(/\.?0+$/, "")
    .replace("-", "−");
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function ratio(part, whole) {
  return whole === 0 ? null : part / whole;
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
