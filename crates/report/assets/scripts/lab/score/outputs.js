// Saves a split, a model or a report.

import { button, fill, html, panel } from "../../common/dom.js";
import { terminalView } from "../../common/view.js";
import { actions, fieldRow, settingBox, settingMenu } from "../controls.js";
import { failure, outcome } from "../outcome.js";
import { save, savedNote } from "../saving.js";
import { commandsOf, inputWarnings } from "../terminal.js";
import { SPLITS, classifierAlone, onMail, scoring } from "./settings.js";

/** The title of the panel whose file is being made. Drawing the step again stops that work. */
let unfinished = "";

/**
 * @param {string} title
 * @param {string} lead
 * @param {Child} controls
 * @param {[id: string, words: string, request: LabRequest][]} offers
 */
function outputPanel(title, lead, controls, ...offers) {
  const stopped = new Error("The saving was stopped before it ended. Press the button again.");
  const result = html("div", unfinished === title && failure(stopped));
  const offer = (
    /** @type {(typeof offers)[number]} */ [id, words, request],
    /** @type {number} */ place,
  ) => {
    const draw = (/** @type {Reply<"made" | "reported">} */ reply) => {
      const [file] = reply.files;
      save(file);
      unfinished = "";
      const view = reply.result.kind === "made" && terminalView(reply.result.view);
      return [
        savedNote(file),
        inputWarnings(reply),
        view,
        commandsOf(file.command ? { commands: [file.command] } : reply),
      ];
    };
    const start = () => {
      unfinished = title;
      fill(result, outcome(request, draw));
    };
    return button({ id, class: place === 0 && "primary" }, start, words);
  };

  return panel(html("h2", title), html("p", lead), controls, actions(offers.map(offer)), result);
}

export function outputs() {
  const splitting = { ...scoring, by: scoring.by === "random" ? "" : scoring.by, format: "csv" };
  const splits = SPLITS.filter(([by]) => by !== "random");
  return [
    outputPanel(
      "A clean split",
      "A training table and a test table, with no family on both sides.",
      fieldRow(settingMenu(scoring, "by", splits), settingBox(scoring, "drop-copies")),
      ["save-split", "Save the split", { ...onMail("split", splitting), folder: "split" }],
    ),
    outputPanel(
      "The model",
      "Trained on all of this mail, whose words the file holds. For real mail, choose linear.",
      null,
      ["save-model", "Save the model", onMail("train", classifierAlone())],
    ),
    outputPanel(
      "The report",
      "One web page. It quotes the mail, so pass on only the redacted one.",
      null,
      ["save-report", "Save the report", onMail("evaluate")],
      ["save-redacted", "Save it redacted", onMail("evaluate", { ...scoring, redact: true })],
    ),
  ];
}
