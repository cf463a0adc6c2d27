// Saves a split, a model or a report.

import { button, fill, html } from "../../common/dom.js";
import { actions, menu, panel, tickBox } from "../controls.js";
import { outcome } from "../outcome.js";
import { save, savedNote } from "../saving.js";
import { commandsOf, inputWarnings, terminalView } from "../terminal.js";
import { SPLITS, classifierMenu, onScoredMail, scoring } from "./settings.js";

/**
 * @param {string} title
 * @param {string} lead
 * @param {Child[]} fields
 * @param {{id: string, words: string, request: LabRequest}[]} offers
 */
function outputPanel(title, lead, fields, offers) {
  const result = html("div");
  const offer = (
    /** @type {(typeof offers)[number]} */ { id, words, request },
    /** @type {number} */ place,
  ) => {
    const draw = (/** @type {Reply<TerminalView | null>} */ reply) => {
      save(reply.files[0]);
      const view = reply.result && terminalView(reply.result);
      return [savedNote(reply.files[0]), ...inputWarnings(reply), view, commandsOf(reply)];
    };
    return button(
      { id, class: place === 0 && "primary" },
      () => fill(result, [outcome(request, draw)]),
      words,
    );
  };
  const controls = fields.length > 0 && html("div", { class: "fields" }, ...fields);
  return panel(
    html("h2", {}, title),
    html("p", {}, lead),
    controls,
    actions(...offers.map(offer)),
    result,
  );
}

export function outputs() {
  const by = scoring.by === "random" ? "" : scoring.by;
  const split = onScoredMail("split", "drop-copies");
  const report = { ...onScoredMail("evaluate", "classifier", "by", "folds"), name: "report.html" };
  return [
    outputPanel(
      "A clean split",
      "A training table and a test table, with no near copies across them.",
      [
        menu(
          "by",
          "Split",
          SPLITS.filter(([own]) => own !== "random"),
          by,
          (own) => (scoring.by = own),
        ),
        tickBox(
          "drop-copies",
          "Drop copies",
          !!scoring["drop-copies"],
          (isOn) => (scoring["drop-copies"] = isOn),
        ),
      ],
      [
        {
          id: "save-split",
          words: "Save the split",
          request: { ...split, settings: { ...split.settings, by }, name: "split", format: "csv" },
        },
      ],
    ),
    outputPanel(
      "The model",
      "Trained on all of this mail, whose words the file holds. For real mail, choose linear.",
      [classifierMenu(scoring)],
      [{ id: "save-model", words: "Save the model", request: onScoredMail("train", "classifier") }],
    ),
    outputPanel(
      "The report",
      "One web page. It quotes the mail, so pass on only the redacted one.",
      [],
      [
        { id: "save-report", words: "Save the report", request: report },
        {
          id: "save-redacted",
          words: "Save it redacted",
          request: { ...report, settings: { ...report.settings, redact: true } },
        },
      ],
    ),
  ];
}
