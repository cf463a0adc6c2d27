"""Shows a script's findings, its scores beside the redone ones, and the fix."""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

from .. import _native
from .._results import Result
from ._causes import several
from ._entries import HAS_TEST_SCORE, Entry
from ._judge import Finding
from ._scores import size

# As the library's `View` takes them. It does the wrapping and the escaping.
Block: TypeAlias = dict[str, Any]
# A finding, and code that scores the same steps in the right order, where that can be written.
Mendable: TypeAlias = tuple[Finding, str | None]

GAP: Block = {"kind": "gap"}
# The tone and the lead of each kind of finding, the worst first.
KINDS = {
    "leak": ("alarm", "LEAKED  "),
    "risk": ("leaky", "RISK    "),
    "note": ("plain", "NOTE    "),
}
INDENT = " " * 8


def result_of(scores: list[Entry], findings: list[Mendable]) -> Result:
    found = [
        finding.place.as_json()
        | {
            "code": finding.cause.code,
            "kind": finding.cause.kind,
            "message": finding.message,
            "why": finding.cause.why,
            "fix": finding.cause.fix(mended),
        }
        for finding, mended in findings
    ]
    report = json.dumps(
        {"scores": [score.as_json() for score in scores], "findings": found}, indent=2
    )
    return Result(report, *_native.laid_out(json.dumps([*blocks(scores, findings)])))


def paragraph(text: str, tone: str = "plain", lead: str = "") -> Block:
    return {"kind": "paragraph", "tone": tone, "lead": lead, "text": text}


def blocks(scores: list[Entry], findings: list[Mendable]) -> Iterator[Block]:
    if not (scores or findings):
        yield paragraph(
            "Nothing was checked: no model with fit and predict was asked about a set of messages "
            "in the main process and thread."
        )
        return
    findings = sorted(findings, key=lambda pair: [*KINDS].index(pair[0].cause.kind))
    for finding, _ in findings:
        yield GAP
        yield paragraph(f"{finding.place}: {finding.message}", *KINDS[finding.cause.kind])
        yield {"kind": "line", "tone": "faint", "text": f"{INDENT}  {finding.place.source}"}
        yield paragraph(f"{finding.cause.why} [{finding.cause.code}]", lead=INDENT)
    for score in scores:
        yield GAP
        yield from score_blocks(score)
    yield GAP
    if any(score.status in ("held-out", "doubtful") for score in scores):
        yield paragraph(
            '"Held out" means that no copies cross that split, and that no step that was seen '
            "learned from the test labels.",
            "faint",
        )
    if omissions := dict.fromkeys(omission for score in scores for omission in score.omissions):
        yield paragraph(
            "The same steps are scored on new splits of all the mail, with families kept on one "
            f"side and each step fitted on training mail only. Not redone: {'; '.join(omissions)}.",
            "faint",
        )
    if findings and findings[0][0].cause.kind != "note":
        worst, mended = findings[0]
        yield GAP
        if (fix := worst.cause.fix(mended)) is mended:
            yield paragraph("Fix: run this in place of your own split and score.", "strong")
            yield {"kind": "code", "lines": fix.splitlines()}
        else:
            yield paragraph(fix, lead="Fix: ")


def score_blocks(score: Entry) -> Iterator[Block]:
    place, status, reason = score.first.place, score.status, score.reason
    shown = "its training mail" if reason is HAS_TEST_SCORE else status.replace("-", " ")
    messages = several(size(score.score), "message")
    yield paragraph(f"{score.first.fit.name} on {messages}, {place}: {shown}", "strong")

    own = f"as the {'script' if place.cell is None else 'notebook'} scores it"
    tone, ours = ("leaky", "in order") if status == "leaked" else ("plain", "redone")
    both = [(tone, own, score.claimed), ("honest", f"the same steps, {ours}", score.redone)]
    if reports := [(tone, name, report) for tone, name, report in both if report]:
        yield table(reports)
    # Another tool's model cannot be asked again, so the redone report's risks say more.
    for risk in (score.redone or {}).get("risks") or (score.claimed or {}).get("risks", []):
        yield paragraph(f"{risk['headline']}. {risk['message']}", "leaky", "  DOUBTFUL: ")
    if status == "unchecked" and reason:
        yield paragraph(reason.sentence, lead="  ")
        return
    if not score.claimed:
        unseen = "Its own score is not shown: its verdicts or the true labels were not seen."
        yield paragraph(unseen, "faint", "  ")
    if reason and reason is not HAS_TEST_SCORE:
        yield paragraph(f"Not redone. {reason.sentence}", "faint", "  ")


def table(reports: list[tuple[str, str, dict[str, Any]]]) -> Block:
    label = label_to_show(reports[-1][2])
    recall = "recall" if label == "spam" else f'recall of "{label}"'
    rows = [("faint", ["", "accuracy", "precision", recall])]
    for tone, name, report in reports:
        figures = report["per_label"].get(label, {})
        shares = report["accuracy"], figures.get("precision"), figures.get("recall")
        cells = ["undefined" if share is None else _native.percent(share) for share in shares]
        rows.append((tone, [name, *cells]))
    shown = [(tone, cells if label else cells[:2]) for tone, cells in rows]
    return {"kind": "table", "alignment": "<>", "rows": shown}


def label_to_show(report: dict[str, Any]) -> Any:
    """Scripts often call spam 0 and ham 1, so a clearly rarer label is shown in place of 1."""
    for label, figures in report["per_label"].items():
        if report["positive"] == "1" and figures["messages"] < 0.4 * report["messages"]:
            return label
    return report["positive"]
