import { aside, fill, html, panel, table } from "../common/dom.js";
import { count, percent, percentRange } from "../common/figures.js";
import { capitalised, namesOf } from "../common/measures.js";
import { ticksBelow } from "../common/plot.js";
import { precisionAndRecall } from "./measures.js";
import { mistakes } from "./mistakes.js";
import { bySimilarity, claimedAndClean } from "./review.js";
import { curveSection, risks, warning, warningsOf } from "./scores.js";
import { section } from "./section.js";

/** @param {Variant<ReportPage, "comparison">} page */
export function comparisonView({ all, clean }) {
  const { classifiers, cheats } = all;
  const method =
    "McNemar tests on the messages that only one of the two got right, corrected for the " +
    "number of pairs (Holm). A family of copies is one piece of evidence, where spamlab saw the text.";
  const mostAccurateInDoubt = classifiers.find(({ report }) => report.risks.length > 0);

  const tests = section(
    "Are the differences real?",
    method,
    differenceTable((clean ?? all).differences),
  );
  const [first, rest] = clean
    ? [
        cleanAndClaimed(clean.classifiers, classifiers),
        [
          html(
            "div",
            { class: "unstamped" },
            section("On the clean messages", "", standings(clean)),
            tests,
          ),
          section("As claimed, with the leaked messages", "", standings(all)),
        ],
      ]
    : [panel(standings(all)), tests];
  return [
    mostAccurateInDoubt && risks(mostAccurateInDoubt, false),
    first,
    namedWarnings(classifiers),
    rest,
    weighed([...classifiers, ...cheats]),
    curveSection(classifiers),
    section("Where each went wrong", "", mistakesOfEach(classifiers)),
  ];
}

/**
 * @param {Scores[]} clean Best first.
 * @param {Scores[]} claimed
 */
function cleanAndClaimed(clean, claimed) {
  const row = (/** @type {Scores} */ { name, report }) => [
    name,
    html("b", percent(report.accuracy)),
    percent(claimed.find((other) => other.name === name)?.report.accuracy ?? null),
  ];
  const [own, all] = [clean, claimed].map(([{ report }]) => count(report.messages));
  const headings = [
    "Accuracy",
    `On the ${own} with no copy in training`,
    `As claimed, on all ${all}`,
  ];
  return panel(table(headings, clean.map(row)));
}

/**
 * Each warning once, with the names of those that it is about.
 * @param {Scores[]} classifiers
 */
function namedWarnings(classifiers) {
  const messages = new Set(classifiers.flatMap(({ report }) => warningsOf(report)));
  return [...messages].map((message) => {
    const about = classifiers.filter(({ report }) => warningsOf(report).includes(message));
    const names = about.map(({ name }) => name).join(", ");
    return warning(about.length < classifiers.length ? `${names}: ${message}` : message);
  });
}

/** @param {RankingTable} ranking */
function standings({ classifiers, cheats }) {
  const intervalOf = (/** @type {ScoreReport} */ report) => report.intervals.accuracy ?? [0, 1];
  const floor = ticksBelow(classifiers.map(({ report }) => intervalOf(report)[0]))[0];
  const place = (/** @type {number} */ share) => (share - floor) / (1 - floor);
  const row = (/** @type {Scores} */ one) => {
    const { name, marks, report } = one;
    const [low, high] = intervalOf(report);
    const whisker = {
      class: "whisker",
      "--from": place(low),
      "--to": place(high),
      "--at": place(report.accuracy),
    };
    const { precision, recall } = report.positive === null ? report.macro : report;
    return [
      name + marks,
      html("b", percent(report.accuracy)),
      cheats.includes(one)
        ? html("span", { class: "meaning faint" }, "a cheat")
        : html("span", whisker),
      percentRange([low, high]),
      percent(precision),
      percent(recall),
    ];
  };
  const { measures, report } = classifiers[0];
  const headings = [
    "Classifier",
    namesOf(measures, "accuracy"),
    `From ${Math.round(100 * floor)}% to 100%`,
    "95% interval",
    precisionAndRecall(measures, report),
  ];
  const note = "A cheat never reads a message, yet can win one measure.";
  return [table(headings, [...classifiers, ...cheats].map(row)), cheats.length > 0 && aside(note)];
}

/**
 * The measures that --beta, --cost and --prevalence set.
 * @param {Scores[]} all
 */
function weighed(all) {
  const keys = ["f_beta", "total_cost_ratio", "precision_at_prevalence"];
  const chosen = (/** @type {Scores} */ { measures }) =>
    measures.filter(({ key, rank }) => keys.includes(key) && rank !== "absent");
  const first = chosen(all[0]);
  const rows = all.map((one) => [one.name, chosen(one).map(({ value }) => value)]);
  const lead = first.map(({ name, meaning }) => `${capitalised(name)}: ${meaning}.`).join(" ");
  const headings = ["Classifier", first.map(({ name }) => capitalised(name))];
  return first.length > 0 && section("When mistakes differ in cost", lead, table(headings, rows));
}

/** @param {Difference[]} differences */
function differenceTable(differences) {
  const rows = differences.map(
    ({
      first,
      second,
      better,
      messages_right_alone,
      only_first_right,
      only_second_right,
      corrected_p,
    }) => [
      `${first} against ${second}`,
      better === null ? "could be chance" : html("span", { class: "real" }, `${better} is better`),
      messages_right_alone.map(count).join(" to "),
      only_first_right + only_second_right,
      corrected_p < 0.001 ? "under 0.001" : corrected_p.toFixed(3),
    ],
  );
  return table(["Pair", "Verdict", "Right alone", "In groups", "p"], rows);
}

/** @param {Scores[]} classifiers */
function mistakesOfEach(classifiers) {
  const view = html("div");
  const show = () => {
    const scores = classifiers[picker.selectedIndex];
    fill(view, mistakes(scores), claimedAndClean(scores), bySimilarity(scores));
  };
  const picker = html(
    "select",
    { onchange: show },
    classifiers.map(({ name }) => html("option", name)),
  );
  show();
  return [html("label", { class: "field" }, "Classifier", picker), view];
}
