"""Shows the number to report, what each step added to it, and the fix."""

import json
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

from .. import _native
from .._results import Result
from ._causes import several
from ._claimed import Report
from ._entries import Entry, Role, quoted_among
from ._findings import Effect, Finding
from ._records import Failure, described
from ._scores import size

# As the library's `View` takes them. It does the wrapping and the escaping.
Block: TypeAlias = dict[str, Any]

GAP: Block = {"kind": "gap"}
TONES = {"leaked": "alarm", "doubtful": "leaky", "unchecked": "strong", "held-out": "honest"}
HEADLINES = {
    "held-out": "report an accuracy of {}",
    "unchecked": "the accuracy is {}",
    "doubtful": "the accuracy of {} may be too high",
}
FINDING_TONES = {"leak": "alarm", "risk": "leaky", "note": "plain"}
INDENT = " " * 6
LONGEST_LINE = 80


def result_of(entries: list[Entry], findings: list[Finding], failed: list[Failure]) -> Result:
    scores = [entry for entry in entries if entry.role in (Role.CLAIM, Role.TRAINING_SCORE)]
    quoted = quoted_among(scores)
    edits = dict.fromkeys(quoted.leaks, quoted.fix.as_json()) if quoted and quoted.fix else {}
    report = {
        "scores": [score.as_json() for score in scores],
        "status": quoted.status if quoted else "unchecked",
        "quoted": quoted and scores.index(quoted),
        "findings": [finding.as_json() | edits.get(finding, {}) for finding in findings],
        "failed": [place.as_json() | {"error": described(error)} for place, error in failed],
    }
    blocks = [*blocks_of(scores, findings, failed)]
    return Result((json.dumps(report, indent=2), *_native.laid_out(json.dumps(blocks))))


def findings_in(entries: list[Entry]) -> list[Finding]:
    """Each once. Those of the quoted score are first."""
    quoted = quoted_among(entries)
    others = sorted((one for entry in entries for one in entry.findings), key=lambda one: one.rank)
    found: dict[Hashable, Finding] = {}
    for finding in [*(quoted.findings if quoted else []), *others]:
        found.setdefault(finding.key, finding)
    return list(found.values())


def paragraph(text: str, tone: str = "plain", lead: str = "") -> Block:
    return {"kind": "paragraph", "tone": tone, "lead": lead, "text": text}


def blocks_of(
    scores: list[Entry], findings: list[Finding], failed: list[Failure]
) -> Iterator[Block]:
    quoted = quoted_among(scores)
    if quoted:
        yield paragraph(f"{standing_of(quoted).upper()}: {headline(quoted)}.", TONES[quoted.status])
    elif scores:
        yield paragraph("This score is on training mail. Report the score on the test mail.")
    else:
        yield paragraph(
            "UNCHECKED: no score and no split was seen. To have a split checked, make it with "
            "scikit-learn's train_test_split.",
            "strong",
        )
    if failed:
        place, error = failed[0]
        stopped = f"The script stopped at {place}, so the rest is not checked"
        if place.cell:
            stopped = f"{several(len(failed), 'cell')} failed. The first is {place}"
        yield paragraph(f"{stopped}: {shortened(described(error))}", "leaky")
    if quoted is None:
        return
    yield from score_blocks(quoted)
    yield GAP
    for finding in findings:
        if finding in quoted.findings or finding.kind == "leak":
            yield from finding_blocks(finding, quoted)
    if others := Counter(standing_of(score) for score in scores if score is not quoted):
        counts = ", ".join(f"{count} {standing}" for standing, count in others.items())
        yield paragraph(f"Other scores: {counts}.", "faint")
    if quoted.status in ("leaked", "doubtful"):
        yield GAP
        yield from fix_blocks(quoted)


def standing_of(score: Entry) -> str:
    is_training = score.role is Role.TRAINING_SCORE
    return "on training mail" if is_training else score.status.replace("-", " ")


def headline(score: Entry) -> str:
    """What follows the standing."""
    if score.status != "leaked":
        if score.claimed is None:
            return "no score was seen"
        return HEADLINES[score.status].format(with_interval(score.claimed))
    are_copies = all(leak.originals and isinstance(leak.effect, Effect) for leak in score.leaks)
    if mended := score.redone or (are_copies and score.clean):
        ending = f", not {_native.percent(score.accuracy)}" * (mended["accuracy"] < score.accuracy)
        return f"report an accuracy of {with_interval(mended)}{ending}"
    return "do not report a score from this test"


def with_interval(report: Report) -> str:
    low, high = map(_native.percent, report["intervals"]["accuracy"])
    return f"{_native.percent(report['accuracy'])} ({low} to {high})"


def shortened(text: str) -> str:
    return text if len(text) <= LONGEST_LINE else text[: LONGEST_LINE - 1] + "…"


def score_blocks(score: Entry) -> Iterator[Block]:
    messages = several(size(score.score), "message")
    if score.claimed:
        yield paragraph(f"{score.first.fit.name} is scored on {messages} at {score.first.place}.")
    else:
        yield paragraph(f"The test mail at {score.first.place} has {messages}.")
    rows = [("leaky" if score.status == "leaked" else "plain", "as written", score.claimed)]
    if score.redone and score.findings:
        name = "with the fix" if score.fix else "with each step mended"
        rows.append(("honest", name, score.redone))
    elif any(finding.originals for finding in score.findings):
        rows.append(("honest", "on mail with no relative in training", score.clean))
    if reports := [(tone, name, report) for tone, name, report in rows if report]:
        yield table(reports)
    if score.status == "unchecked":
        yield paragraph(score.doubts[0].sentence)
        if score.checked_split:
            yield paragraph("The split passed the checks for copies, relatives and markers.")


def finding_blocks(finding: Finding, quoted: Entry) -> Iterator[Block]:
    source = shortened(f"{finding.kind.upper()}  {finding.place}: {finding.place.source}")
    yield {"kind": "line", "tone": FINDING_TONES[finding.kind], "text": source}
    sentences = [finding.message]
    if finding.inflates:
        sentences.append(finding.cause.why)
    if isinstance(finding.effect, Effect):
        sentences.append(in_words(finding.effect, quoted.first.fit.name))
    elif finding.cause.is_measured:
        sentences.append(f"What this adds is not measured. {finding.effect.sentence}")
    yield paragraph(" ".join([*sentences, f"[{finding.cause.code}]"]), lead=INDENT)


def in_words(effect: Effect, quoted_model: str) -> str:
    points = f"{abs(effect.gap) * 100:.1f}"
    change = f"{'takes away' if effect.gap < 0 and float(points) else 'adds'} {points} points"
    whose = f" for {effect.model}" * (effect.model != quoted_model)
    luck = ", which could be luck" * (float(points) > 0 and abs(effect.gap) <= effect.noise)
    return f"This {change}{whose}{luck}."


def fix_blocks(score: Entry) -> Iterator[Block]:
    if (edit := score.fix) is None:
        yield paragraph(score.findings[0].cause.advice, "strong", "Fix: ")
        return
    where = f"line {edit.place.line} of {edit.place}" if edit.place.cell else edit.place
    change = "put this in place of the statement at" if edit.replaces else "add this above"
    yield paragraph(f"Fix: {change} {where}.", "strong")
    yield {"kind": "code", "lines": edit.lines}
    yield paragraph("Then report the new score, even if luck makes it higher than the old one.")


def table(reports: list[tuple[str, str, Report]]) -> Block:
    label = label_to_show(reports[0][2])
    rows = [("faint", ["", "accuracy", "precision", f'recall of "{label}"'])]
    for tone, name, report in reports:
        figures = report["per_label"].get(label, {})
        shares = report["accuracy"], figures.get("precision"), figures.get("recall")
        cells = ["undefined" if share is None else _native.percent(share) for share in shares]
        rows.append((tone, [name, *cells]))
    shown = [(tone, cells if label else cells[:2]) for tone, cells in rows]
    return {"kind": "table", "alignment": "<>", "rows": shown}


def label_to_show(report: Report) -> Any:
    """Scripts often call spam 0 and ham 1, so a clearly rarer label is shown in place of 1."""
    for label, figures in report["per_label"].items():
        if report["positive"] == "1" and figures["messages"] < 0.4 * report["messages"]:
            return label
    return report["positive"]
