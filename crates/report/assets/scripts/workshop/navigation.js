import { byId, chip, fill, html } from "../common/dom.js";
import { count } from "../common/figures.js";
import { dots } from "../common/plot.js";

const MOST_CORPUS_DOTS = 300;
const MOST_NAMED_LABELS = 8;

/** Lists the chapters at the top and in the opening, and marks the one in view. */
export function listChapters() {
  const chapters = [...document.querySelectorAll(".chapter")].map((section, place) => {
    const [title, href] = [section.querySelector("h2")?.textContent ?? "", `#${section.id}`];
    const link = html("a", { href, title }, String(place + 1), html("span", {}, ` ${title}`));
    return { section, link, entry: html("li", {}, html("a", { href }, title)) };
  });
  fill(
    byId("chapters"),
    chapters.map(({ link }) => link),
  );
  fill(
    byId("contents"),
    chapters.map(({ entry }) => entry),
  );
  byId("chapters").hidden = false;
  const markCurrent = () => {
    const current = chapters.findLast(
      ({ section }) => section.getBoundingClientRect().top < innerHeight / 2,
    );
    for (const one of chapters) one.link.setAttribute("aria-current", String(one === current));
  };
  addEventListener("scroll", markCurrent, { passive: true });
  markCurrent();
}

/**
 * The corpus as dots, in its own proportions.
 * @param {Lesson} lesson
 */
export function drawCorpus({ held_out: report, positive }) {
  const shown = Math.min(report.messages, MOST_CORPUS_DOTS);
  const positives = Math.round((shown * report.per_label[positive].messages) / report.messages);
  const styles = Array.from({ length: shown }, (_, place) =>
    place < positives ? "positive" : "negative",
  );
  const labels = [positive, ...report.labels.filter((label) => label !== positive)];
  const entries = labels
    .slice(0, MOST_NAMED_LABELS)
    .map((label) =>
      html("span", {}, chip(label, positive), count(report.per_label[label].messages)),
    );
  const more = labels.length - entries.length;
  fill(byId("corpus-dots"), [
    dots(`The share of "${positive}" in the corpus`, styles),
    html("p", { class: "legend" }, ...entries, more > 0 && `and ${count(more)} more`),
  ]);
}
