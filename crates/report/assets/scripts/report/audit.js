import { chip, html } from "../common/dom.js";
import { count } from "../common/figures.js";
import { gapLine } from "../common/gap.js";
import { ticksBelow } from "../common/plot.js";
import { tile } from "./measures.js";

/** @param {AuditPage} page */
export function auditView({ messages, groups, near_copy_pairs, leaked_messages, findings }) {
  const tiles = [
    tile("Messages", count(messages)),
    tile("Separate groups", count(groups), "with near copies counted once"),
    tile("Pairs of near copies", count(near_copy_pairs)),
    leaked_messages !== null &&
      tile("Leaked", count(leaked_messages), "test messages with a copy in training"),
  ];
  return [html("div", { class: "panel tiles" }, ...tiles), ...findings.map(findingPanel)];
}

/** @param {Finding} finding */
function findingPanel({ code, title, count: found, message, why, fix, price, examples }) {
  const [advice, command] = fix.split(/(?<=:) (?=spamlab )/);
  return html(
    "section",
    { class: "panel finding" },
    html("h2", {}, `${title} (${count(found)}) `, html("code", {}, code)),
    html("p", {}, message ?? "What was seen is redacted, since it quotes the mail."),
    price && priceRow(price),
    examples.length > 0 &&
      html("details", {}, html("summary", {}, "Examples"), ...examples.map(evidence)),
    html("p", {}, html("b", {}, "Why it matters. "), why),
    html("p", {}, html("b", {}, "What to do. "), advice),
    command && html("pre", {}, command),
  );
}

/** @param {Price} price */
function priceRow(price) {
  const key = html("small", {}, "● copies kept apart from the test, ◆ copies leaking");
  const name = html("span", { class: "name" }, "What the copies add to accuracy", key);
  return html(
    "p",
    { class: "gap-row" },
    name,
    ...gapLine(price, ticksBelow([price.honest, price.leaky])[0]),
  );
}

/** @param {Finding["examples"][number]} example */
function evidence({ detail, messages }) {
  const cards = messages.map(({ id, label, excerpt }) => {
    const about = html(
      "p",
      { class: "about" },
      chip(label, null),
      html("bdi", { class: "id", title: id }, id),
    );
    return html("li", { class: "mail" }, about, html("p", { class: "text" }, excerpt));
  });
  return html("div", {}, html("h3", {}, detail), html("ul", { class: "cases" }, ...cards));
}
