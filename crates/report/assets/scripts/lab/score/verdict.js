// A typed message, and why it gets its label.

import { chip, fill, html, panel } from "../../common/dom.js";
import { terminalView } from "../../common/view.js";
import { chooser, itemList } from "../chooser.js";
import { foldOut, form } from "../controls.js";
import { outcome } from "../outcome.js";
import { commandsOf } from "../terminal.js";
import { classifierAlone, onMail } from "./settings.js";

const typed = {
  text: "You have won a prize! Call now to claim it.",
  model: /** @type {Item[]} */ ([]),
};

export function typedVerdict() {
  const box = html(
    "textarea",
    { id: "message", rows: 3, required: true, autocomplete: "off", spellcheck: "false" },
    typed.text,
  );
  const answer = html("div", { "aria-live": "polite" });
  const draw = (/** @type {Reply<"explained">} */ reply) => {
    const { predicted, positive, reasons } = reply.result;
    const verdict = html("h2", { id: "verdict" }, "The filter says ", chip(predicted, positive));
    return [panel(verdict, terminalView(reasons)), commandsOf(reply)];
  };
  const classify = () => {
    const [model] = typed.model;
    const mail = model ? { mail: [] } : onMail("classify", classifierAlone());
    fill(
      answer,
      typed.text && outcome({ ...mail, job: "classify", model, text: typed.text }, draw),
    );
  };
  box.addEventListener("input", () => {
    typed.text = box.value;
    fill(answer);
  });
  classify();
  const zone = chooser(
    { id: "model", title: "Drop a saved model here", takes: "one file" },
    (items) => (typed.model = items),
  );
  return [
    itemList("model", typed.model, () => "is the model in use"),
    form(
      html("label", { class: "field wide" }, "Your message", box),
      { id: "classify", class: "primary" },
      "Label it",
      classify,
    ),
    answer,
    foldOut("saved-model", "Use a saved model instead", zone),
  ];
}
