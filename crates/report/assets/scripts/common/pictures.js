// The two pictures of a leak: test mail that reached training, and target leakage.

import { button, fill, html, setAttributes, svg } from "./dom.js";
import { count } from "./figures.js";

const SIDES = { rows: 12, spacing: 19, top: 42, trainingWidth: 400, testLeft: 480, testWidth: 150 };

/** @param {string} late What happens only after the prediction. */
export function timeline(late) {
  const moments = ["The mail arrives", "The filter predicts", `Only now: ${late}`];
  return html(
    "ol",
    { class: "timeline" },
    moments.map((moment) => html("li", moment)),
  );
}

/**
 * Fills a side column by column.
 * @param {PictureDot[]} dots
 * @param {number} left
 * @param {number} width
 * @param {number} rows
 */
function placed(dots, left, width, rows) {
  const across = Math.min(SIDES.spacing * 1.6, width / Math.ceil(dots.length / rows));
  return dots.map((dot, place) => ({
    dot,
    x: left + across * (Math.floor(place / rows) + 0.5),
    y: SIDES.top + SIDES.spacing * (place % rows),
  }));
}

/**
 * Training mail and test mail as dots, with a line from each test message to the neighbour that
 * answered it. A dot glides to its new place when another split is drawn.
 * @param {number} [rows]
 */
export function splitPicture(rows = SIDES.rows) {
  const [lines, layer] = [svg("g"), svg("g")];
  const height = SIDES.top + SIDES.spacing * (rows - 0.3);
  const drawing = svg(
    "svg",
    { viewBox: `0 0 640 ${height}`, role: "img" },
    svg("text", { x: 8, y: 20 }, "Training mail"),
    svg("text", { x: SIDES.testLeft + 6, y: 20 }, "Test mail"),
    svg("path", { class: "grid", d: `M440 0V${height}` }),
    lines,
    layer,
  );
  /** @type {Map<string, SVGElement>} */
  let marks = new Map();

  const draw = (/** @type {PictureDot[]} */ dots) => {
    const byFamily = dots.toSorted((a, b) => a.family - b.family || a.row - b.row);
    const tests = placed(
      byFamily.filter(({ answer }) => answer),
      SIDES.testLeft,
      SIDES.testWidth,
      rows,
    );
    const testOf = (/** @type {PictureDot} */ { row }) => tests.find(({ dot }) => dot.row === row);
    // Copies come last, so that they stand next to the test mail and move no other dot.
    const trained = byFamily
      .filter(({ answer }) => !answer)
      .sort((a, b) => +!!testOf(a) - +!!testOf(b));
    const training = placed(trained, 0, SIDES.trainingWidth, rows);
    const isParted = (/** @type {PictureDot} */ { family }) =>
      [training, tests].every((side) => side.some(({ dot }) => dot.family === family));

    const earlier = marks;
    marks = new Map();
    for (const { dot, x, y } of [...training, ...tests]) {
      const original = !dot.answer && testOf(dot);
      const key = `${dot.row}${original ? " copy" : ""}`;
      const mark = earlier.get(key) ?? layer.appendChild(svg("path"));
      if (original && !earlier.has(key)) {
        mark.style.transform = `translate(${original.x}px, ${original.y}px)`;
        // Measuring it fixes the place that it glides from.
        mark.getBoundingClientRect();
      }
      mark.style.transform = `translate(${x}px, ${y}px)`;
      setAttributes(mark, {
        d: isParted(dot) ? "M0-7 7 0 0 7-7 0z" : "M0-5a5 5 0 1 0 .1 0z",
        class: `mark ${isParted(dot) ? "leaky" : ""} ${dot.answer?.[1] === false ? "is-wrong" : ""}`,
      });
      marks.set(key, mark);
    }
    earlier.forEach((mark, key) => marks.has(key) || mark.remove());
    const line = (/** @type {(typeof tests)[number]} */ { dot, x, y }) => {
      const to = training.find((other) => other.dot.row === dot.answer?.[0]);
      const style = to?.dot.family === dot.family ? "link leaky" : "link";
      return to && svg("path", { class: style, d: `M${x} ${y}L${to.x} ${to.y}` });
    };
    fill(lines, tests.map(line));
    const parted = tests.filter(({ dot }) => isParted(dot)).length;
    drawing.setAttribute(
      "aria-label",
      `Of ${count(tests.length)} test messages drawn, ${count(parted)} have a copy or relative in training.`,
    );
  };
  const caption = html(
    "figcaption",
    "A sample of the mail. Each line goes to the nearest neighbour. ◆ is in both training and test mail, as itself or as a changed copy. ○ is a wrong verdict.",
  );
  return {
    element: html("figure", { class: "split-picture" }, drawing, rows === SIDES.rows && caption),
    draw,
  };
}

/**
 * A small made-up split, for a slide.
 * @param {number} copies How many of its 8 test messages are in training too.
 */
export function splitSketch(copies) {
  const rows = Array.from({ length: 48 }, (_, row) => row);
  const { element, draw } = splitPicture(4);
  draw([
    ...rows.slice(0, 40 + copies).map((row) => ({ row, family: row, answer: null })),
    ...rows.slice(40).map((row) => ({
      row,
      family: row,
      answer: /** @type {[number, boolean]} */ ([row < 40 + copies ? row : (row * 7) % 40, true]),
    })),
  ]);
  return element;
}

/**
 * One picture, under buttons that choose the split.
 * @param {[name: Child, dots: PictureDot[]][]} splits
 */
export function splitChooser(splits) {
  const { element, draw } = splitPicture();
  const buttons = splits.map(([name], place) => button({}, () => show(place), name));
  const show = (/** @type {number} */ chosen) => {
    buttons.forEach((one, place) => setAttributes(one, { "aria-pressed": place === chosen }));
    draw(splits[chosen][1]);
  };

  show(0);
  return html("div", { class: "panel split-chooser row" }, html("div", buttons), element);
}
