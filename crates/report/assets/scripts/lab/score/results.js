// The demo's three scores, and the split behind each.

import { html } from "../../common/dom.js";
import { named } from "../../common/figures.js";
import { splitChooser } from "../../common/pictures.js";
import { meter } from "../../common/plot.js";
import { terminalView } from "../../common/view.js";
import { outcome } from "../outcome.js";
import { commandsOf, inputWarnings } from "../terminal.js";
import { onMail } from "./settings.js";

export function threeScores() {
  const draw = (/** @type {Reply<"demo">} */ reply) => {
    const { story, reasons, pictures } = reply.result;
    const held = story.separated_split;
    const scores = [
      meter("1. On its training mail", story.on_training.accuracy, { style: "leaky" }),
      meter("2. On test mail chosen at random", story.random_split.accuracy, { style: "leaky" }),
      meter("3. With each family on one side", held.accuracy),
      meter(`Always saying ${named(held.baseline_label)}`, held.baseline_accuracy, {
        style: "baseline",
      }),
    ];
    const titles = [
      "1. Why the first score tells nothing",
      "2. What a random test misses",
      held.standing === "doubtful" ? "3. Why even the third is doubtful" : "3. The honest score",
    ];
    return [
      inputWarnings(reply),
      html("div", { class: "panel meters" }, scores),
      splitChooser(pictures.map((dots, place) => [`Score ${place + 1}`, dots])),
      titles.map((title, place) =>
        html("section", html("h2", title), terminalView(reasons[place])),
      ),
      commandsOf(reply),
    ];
  };
  const lead =
    "This filter finds the training message that shares the most words with a new one, and gives its label. How often is it right?";
  return [html("p", lead), outcome(onMail("demo", {}), draw)];
}
