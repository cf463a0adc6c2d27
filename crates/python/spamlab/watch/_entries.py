"""The scores in the report, what the script uses each for, and which a reader would quote."""

from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from ._claimed import Claim, Report
from ._editing import Edit
from ._effects import Effects
from ._findings import Finding
from ._judge import Judgement
from ._records import Question, Reason
from ._scores import Score, size

MOST_EXAMPLES = 50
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
    fix: Edit | None = None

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
        return effects.obstacle() or effects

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
    def checked_split(self) -> Claim | None:
        """`None` unless most texts on both sides are known."""
        judged = self.judged
        if judged is None or judged.is_on_training or not len(judged.fit.rows):
            return None
        sides = (judged.fit.rows, judged.asked.rows)
        is_known = all(len(judged.tracker.real(rows.messages)) > len(rows) / 2 for rows in sides)
        return judged.claim if is_known else None

    @cached_property
    def clean(self) -> Report | None:
        """On the test messages with no copy or relative in training."""
        claim = self.checked_split
        if not (claim and claim.answers) or claim.related.all():
            return None
        return claim.report(claim.answers.only(~claim.related))

    def as_json(self) -> dict[str, Any]:
        status, claimed, split = self.status, self.claimed, None
        if claimed:
            leaked = None if status == "unchecked" else status == "leaked"
            codes = {finding.cause.code for finding in self.findings if finding.inflates}
            risks = [risk for risk in claimed["risks"] if risk["code"] in codes]
            claimed = claimed | {"standing": status, "leaked": leaked, "risks": risks}
        if claim := self.checked_split:
            split = {"copies": int(claim.leaked.sum()), "relatives": int(claim.related.sum())}
        reason = self.doubts[0] if status == "unchecked" else not self.redone and self.not_redone
        redone_fits = self.judged.fit.with_steps if self.judged and self.redone else []
        return self.first.place.as_json() | {
            "model": self.first.fit.name,
            "messages": size(self.score),
            "status": status,
            "split": split,
            "claimed": claimed,
            "clean": self.clean,
            "redone": self.redone,
            "reason": reason.sentence if reason else None,
            "not_redone": [omission for fit in redone_fits for omission in fit.omissions],
        }


@dataclass
class Roles:
    entries: list[Entry]
    # An open notebook is not finished: its test score may still come.
    is_finished: bool

    def of(self, entry: Entry) -> Role:
        if self.is_use(entry):
            return Role.USE
        if self.is_tuning(entry):
            return Role.TUNING
        is_beside = entry.is_on_training and self.is_beside_test_score(entry)
        return Role.TRAINING_SCORE if is_beside else Role.CLAIM

    @property
    def single_tests(self) -> list[Entry]:
        """The test scores that are not of folds."""
        return [one for one in self.entries if one.is_test_score and len(one.score) == 1]

    def later_than(self, entry: Entry) -> list[Entry]:
        return self.entries[self.entries.index(entry) + 1 :]

    def is_tuning(self, entry: Entry) -> bool:
        """Folds are no claim of their own, where other mail is kept to test on."""
        if (searched := entry.first.searched) is not None:
            is_tested_later = any(one.first.searched is None for one in self.later_than(entry))
            return searched.side is not None or is_tested_later
        if entry.judged is None or len(entry.score) == 1:
            return False
        folded = entry.judged.trained | entry.judged.tested
        return any(one.judged and folded <= one.judged.trained for one in self.single_tests)

    def is_use(self, entry: Entry) -> bool:
        """Verdicts that are never scored, from a model that has a score or on a few known rows."""
        asked, judged = entry.first, entry.judged
        if judged is None or asked.labels is not None or asked.rows.side:
            return False
        if entry.is_on_training and len(asked.rows) <= min(MOST_EXAMPLES, len(asked.fit.rows) / 10):
            return True
        is_unlabelled = judged.asked.labels is None
        has_score = any(
            one.is_test_score and one.first.fit.is_like(asked.fit) for one in self.entries
        )
        return has_score and (is_unlabelled or entry.is_on_training)

    def is_beside_test_score(self, entry: Entry) -> bool:
        fit, side = entry.first.fit, entry.first.rows.side
        if side and side.is_test:
            return False
        if side and not self.is_finished:
            return True
        proper = [
            one
            for one in self.entries
            if not (one.is_on_training or self.is_use(one)) and one.first.searched is None
        ]
        is_plain = entry.first.labels is None or len(entry.first.rows) <= len(fit.rows)
        is_followed = any(
            one.first.fit.is_like(fit) for one in self.later_than(entry) if one in proper
        )
        return is_followed or (is_plain and any(one.first.fit.is_same(fit) for one in proper))


def quoted_among(entries: list[Entry]) -> Entry | None:
    """A reader quotes the best score. If any has leaked, the best of those needs our warning."""
    claims = [entry for entry in entries if entry.role is Role.CLAIM]
    # Verdicts that were never scored against labels cannot be quoted.
    scored = [entry for entry in claims if entry.claimed or entry.leaks] or claims
    return max(scored, key=lambda entry: (bool(entry.leaks), entry.accuracy), default=None)
