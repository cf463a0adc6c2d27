"""One score in the report."""

from dataclasses import dataclass, field
from typing import Any

from ._causes import Cause
from ._judge import Finding, Judgement
from ._records import Question, Reason
from ._scores import Score, size

HAS_TEST_SCORE = Reason("The same model is also scored on other mail.")


@dataclass(eq=False)
class Entry:
    # As recorded, without any labels that were looked up.
    score: Score
    judged: Judgement | None = None
    doubts: list[Reason] = field(default_factory=list)
    claimed: dict[str, Any] | None = None
    redone: dict[str, Any] | None = None
    not_redone: Reason | None = None
    omissions: list[str] = field(default_factory=list)
    mended: str | None = None
    findings: list[Finding] = field(default_factory=list)

    @property
    def first(self) -> Question:
        return self.score[0]

    @property
    def is_on_training(self) -> bool:
        return self.judged is not None and self.judged.is_on_training

    @property
    def is_accused_of_training_score(self) -> bool:
        return any(one.cause is Cause.SCORED_ON_TRAINING for one in self.findings)

    @property
    def status(self) -> str:
        """The standing of its own report, unless a step leaked or some rows were lost."""
        if self.judged is not None and self.judged.has_leaked:
            return "leaked"
        return "unchecked" if self.doubts else str((self.claimed or {}).get("standing", "held-out"))

    @property
    def reason(self) -> Reason | None:
        return self.doubts[0] if self.status == "unchecked" else self.not_redone

    def as_json(self) -> dict[str, Any]:
        claimed = self.claimed
        if claimed and claimed["standing"] != self.status:
            # The report looked only for copies, and finding none does not clear the score.
            claimed = claimed | {"standing": self.status, "leaked": None, "leaked_messages": None}
        return self.first.place.as_json() | {
            "model": self.first.fit.name,
            "messages": size(self.score),
            "status": self.status,
            "claimed": claimed,
            "redone": self.redone,
            "reason": self.reason and self.reason.sentence,
            "not_redone": self.omissions,
        }
