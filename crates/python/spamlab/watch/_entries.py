"""One score in the report."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from ._claimed import Report
from ._effects import Effects
from ._findings import Finding
from ._fix import Fix
from ._judge import Judgement
from ._records import Question, Reason
from ._scores import Score, size

NOT_QUOTED = Reason("Only the score that a reader would quote is redone.")


class Role(Enum):
    """What the script uses a score for."""

    CLAIM = auto()
    TRAINING_SCORE = auto()
    # Folds that choose a model, which is then tested on other mail.
    TUNING = auto()
    # Verdicts that are never scored.
    USE = auto()


@dataclass(eq=False)
class Entry:
    # As recorded, without any labels that were looked up.
    score: Score
    judged: Judgement | None = None
    doubts: list[Reason] = field(default_factory=list)
    claimed: Report | None = None
    role: Role = Role.CLAIM
    findings: list[Finding] = field(default_factory=list)
    redone: Report | None = None
    not_redone: Reason = NOT_QUOTED
    fix: Fix | None = None

    @property
    def first(self) -> Question:
        return self.score[0]

    @property
    def accuracy(self) -> float:
        return float(self.claimed["accuracy"]) if self.claimed else 0

    @property
    def is_on_training(self) -> bool:
        return self.judged is not None and self.judged.is_on_training

    @property
    def is_test_score(self) -> bool:
        return bool(self.claimed) and not self.is_on_training

    @cached_property
    def effects(self) -> Effects | Reason:
        """What runs its steps again, or why nothing can."""
        blocking = [doubt for doubt in self.doubts if not doubt.allows_redoing]
        if self.judged is None or blocking:
            return blocking[0]
        effects = Effects(self.judged, self.findings)
        return effects.replay.obstacle() or effects

    @property
    def leaks(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.kind == "leak"]

    @property
    def status(self) -> str:
        if self.is_on_training or self.leaks:
            return "leaked"
        if any(finding.inflates for finding in self.findings):
            return "doubtful"
        return "unchecked" if self.doubts else "held-out"

    @property
    def is_split_checked(self) -> bool:
        judged = self.judged
        if judged is None or judged.is_on_training or not len(judged.fit.rows):
            return False
        sides = (judged.fit.rows, judged.asked.rows)
        return all(len(judged.tracker.real(rows.messages)) > len(rows) / 2 for rows in sides)

    @cached_property
    def clean(self) -> Report | None:
        """On the test messages with no copy or relative in training."""
        claim = self.judged and self.judged.claim
        if not (claim and claim.answers and self.is_split_checked) or claim.related.all():
            return None
        return claim.report(claim.answers.only(~claim.related))

    @property
    def omissions(self) -> list[str]:
        """What redoing it leaves out."""
        fits = self.judged.fit.with_steps if self.judged and self.redone else []
        return [omission for fit in fits for omission in fit.omissions]

    def as_json(self) -> dict[str, Any]:
        status, claimed, split = self.status, self.claimed, None
        if claimed:
            leaked = None if status == "unchecked" else status == "leaked"
            codes = {finding.cause.code for finding in self.findings if finding.inflates}
            risks = [risk for risk in claimed["risks"] if risk["code"] in codes]
            claimed = claimed | {"standing": status, "leaked": leaked, "risks": risks}
        if self.judged and self.is_split_checked:
            claim = self.judged.claim
            split = {"copies": int(claim.leaked.sum()), "relatives": int(claim.related.sum())}
        reason = self.doubts[0] if status == "unchecked" else not self.redone and self.not_redone
        return self.first.place.as_json() | {
            "model": self.first.fit.name,
            "messages": size(self.score),
            "status": status,
            "split": split,
            "claimed": claimed,
            "clean": self.clean,
            "redone": self.redone,
            "reason": reason.sentence if reason else None,
            "not_redone": self.omissions,
        }


def quoted_among(entries: list[Entry]) -> Entry | None:
    """A reader quotes the best score. If any has leaked, the best of those needs our warning."""
    claims = [entry for entry in entries if entry.role is Role.CLAIM]
    # Verdicts that were never scored against labels cannot be quoted.
    scored = [entry for entry in claims if entry.claimed or entry.leaks] or claims
    return max(scored, key=lambda entry: (bool(entry.leaks), entry.accuracy), default=None)
