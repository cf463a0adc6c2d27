import { mailCards, mailId, pager } from "../common/cases.js";
import { chip, fill, html, table } from "../common/dom.js";
import { count, percent } from "../common/figures.js";
import { gapLine } from "../common/gap.js";
import { ticksBelow } from "../common/plot.js";
import { tile } from "./measures.js";
import { findingPanel, section, withLead } from "./section.js";

const PAIRS_AT_ONCE = 2;

/**
 * @param {AuditPage} page
 * @param {Fixer} [fixer]
 */
export function auditView(page, fixer) {
  const { messages, groups, families, near_copy_pairs, leaked_messages, findings } = page;
  const tiles = [
    tile("Messages", messages),
    tile("Separate groups", groups, "with near copies counted once"),
    tile("Families", families, "with relatives counted once too"),
    tile("Pairs of near copies", near_copy_pairs),
    leaked_messages !== null &&
      tile("Seen before", leaked_messages, "test messages with a copy in training"),
  ];
  const panels = (/** @type {(finding: ShownFinding, place: number) => boolean} */ keep) =>
    findings.flatMap((finding, place) =>
      keep(finding, place) ? explained(finding, fixer?.(place)) : [],
    );
  // The findings come in order of their effect, so a risk may stand before a leak.
  const leading = findings.findLastIndex(({ kind }) => kind === "leak") + 1;
  const counts = Object.entries(page.leaked_per_label).map(([label, own]) => [
    label,
    own.messages,
    own.leaked,
  ]);
  const perLabel = table(["Label", "Test messages", "With a copy in training"], counts);
  const headed = (/** @type {string} */ title, /** @type {Node[]} */ panels) =>
    panels.length > 0 && [html("h2", title), panels];
  return html(
    "div",
    { class: "audit" },
    html("div", { class: "panel tiles tiled" }, tiles),
    panels((_, place) => place < leading),
    Boolean(leaked_messages) && section("Label by label", "", perLabel),
    headed(
      "For a person to judge",
      panels(({ kind }, place) => kind === "risk" && place >= leading),
    ),
    page.pairs.length > 0 && pairBrowser(page.pairs, leaked_messages, near_copy_pairs),
    headed(
      "Also worth knowing",
      panels(({ kind }) => kind === "note"),
    ),
  );
}

/**
 * @param {MarkedPair[]} pairs
 * @param {number | null} leaked
 * @param {number} inCorpus
 */
function pairBrowser(pairs, leaked, inCorpus) {
  const view = html("div");
  const sides = leaked === null ? [] : ["training", "test"];
  const shownPair = (/** @type {MarkedPair} */ { similarity, messages }) => {
    const cards = messages.map(([{ id, label }, pieces], place) => [
      [chip(label, null), sides[place], mailId(id)],
      pieces.map((piece, number) => (number % 2 ? html("mark", piece) : piece)),
    ]);
    const heading = html("h3", `${percent(similarity)} of their words shared`);
    return html("div", { class: "pair" }, heading, mailCards(cards));
  };
  const show = (/** @type {number} */ page) => {
    const first = page * PAIRS_AT_ONCE;
    const shown = pairs.slice(first, first + PAIRS_AT_ONCE);
    const all = leaked ?? inCorpus;
    const held = count(pairs.length) + (pairs.length < all ? `, out of ${count(all)}` : "");
    fill(
      view,
      pager({ id: "pairs", page, onTurn: show }, Math.ceil(pairs.length / PAIRS_AT_ONCE), {
        heading: html("span"),
        position: `${first + 1}–${first + shown.length} of ${held}`,
        content: html("div", shown.map(shownPair)),
      }),
    );
  };
  show(0);
  return section(
    "The copies, side by side",
    "The least alike come first. Words that both have are marked. Copies may share few words, if they differ only in numbers or in the subject.",
    view,
  );
}

/**
 * @param {ShownFinding} finding
 * @param {Child} buttons In place of the command.
 */
function explained(finding, buttons) {
  const { code, title, why, price, examples, fix, command } = finding;
  return findingPanel(
    finding,
    `${title} (${count(finding.count)})`,
    price && priceRow(price),
    examples.length > 0 &&
      html(
        "details",
        { open: code === "doubtful-labels" },
        html("summary", "Examples"),
        examples.map(evidence),
      ),
    withLead("Why it matters.", why),
    withLead("What to do.", fix),
    buttons || (command && html("pre", command)),
  );
}

/** @param {Price} price */
function priceRow(price) {
  const key = html("small", "● without it, ◆ with it");
  const name = html("span", { class: "name" }, "What it adds to accuracy", key);
  return html(
    "p",
    { class: "gap-row" },
    name,
    gapLine(price, ticksBelow([price.honest, price.leaky])[0]),
  );
}

/** @param {Evidence} example */
function evidence({ detail, messages }) {
  const cards = messages.map(({ id, label, excerpt }) => [
    [chip(label, null), mailId(id)],
    excerpt,
  ]);
  return html("div", html("h3", detail), mailCards(cards));
}
