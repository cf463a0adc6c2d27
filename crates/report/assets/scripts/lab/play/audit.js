// The audit of a team's table, in which each fix is a switch.

import { html } from "../../common/dom.js";
import { findingPanel } from "../../report/audit.js";
import { actions, redrawingButton } from "../controls.js";
import { outcome } from "../outcome.js";
import { textsRemoved } from "../removal.js";
import { SPLITS } from "../score/settings.js";
import { commandsOf } from "../terminal.js";
import { switches } from "./switches.js";
import { keepWork, playing, workOn } from "./team.js";

/** @param {TeamTask} task */
export function teamAudit(task) {
  const { auditedWithout, choices } = workOn(task);
  const removed = textsRemoved(choices.settings);
  const audit = () => keepWork(task, { auditedWithout: removed });
  if (!auditedWithout) {
    const when = playing.practice
      ? "Look for yourself first."
      : "Wait until your instructor says so.";
    return actions(redrawingButton({ id: "open-audit" }, audit, "Open the audit"), when);
  }
  const { leaveOut, remove, dropCopies, splitBy } = switches(task);
  const remedies = (/** @type {ShownFinding} */ { code }, /** @type {Settings} */ settings) => {
    if (code === "shortcut-id") return [leaveOut("id")];
    if (code === "shortcut-column") return task.further_columns.map(leaveOut);
    const split = SPLITS.filter(([by]) => (by || "similar") === settings.by).map(splitBy);
    const isAboutSenders = settings.by === "sender";
    return [
      ...textsRemoved(settings).map(remove),
      ...(settings["drop-copies"] && !isAboutSenders ? [dropCopies] : []),
      ...split,
    ];
  };
  const draw = (/** @type {Reply<"reported">} */ reply) => {
    const { findings } = /** @type {AuditPage} */ (reply.result.page);
    const panels = findings.map((finding, place) => {
      const buttons = remedies(finding, reply.result.fixes[place]?.settings ?? {}).map(
        ({ words, isOn, set }, number) =>
          redrawingButton(
            { id: `fix-${place}-${number}`, class: "switch", "aria-pressed": String(isOn) },
            () => set(!isOn),
            words,
          ),
      );
      return findingPanel(finding, [buttons.length > 0 && actions(...buttons)]);
    });
    const lead = "For each finding, ask: will new mail have this too?";
    const isStale = JSON.stringify(removed) !== JSON.stringify(auditedWithout);
    const again =
      isStale &&
      actions(
        redrawingButton(
          { id: "audit-again" },
          audit,
          "Audit again, without the texts that you removed",
        ),
      );
    return [
      html(
        "div",
        { class: "report" },
        html("h2", {}, "The audit"),
        html("p", {}, lead),
        ...panels,
        again,
      ),
      commandsOf(reply),
    ];
  };
  return outcome(
    { job: "audit", mail: [task.training], settings: { remove: auditedWithout } },
    draw,
  );
}
