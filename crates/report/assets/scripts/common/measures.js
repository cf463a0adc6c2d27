// Looks things up in the table of measures that `measures.rs` sends with a page.

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {MeasureRow[]} measures
 * @param {string} key
 */
export function measureOf(measures, key) {
  const found = measures.find((measure) => measure.key === key);
  if (!found) throw new Error(`the page has no measure called ${key}`);
  return found;
}

/**
 * Their names, to head columns or meters.
 * @param {MeasureRow[]} measures
 * @param {string[]} keys
 */
export function namesOf(measures, ...keys) {
  return keys.map((key) => capitalised(measureOf(measures, key).name));
}
