"""What was found in a score, what it adds to that score, and whether that makes it a leak."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from scipy.stats import binomtest

from ._causes import Cause
from ._records import Fit, Flags, Place, Reason

NOT_MEASURED = Reason("This cannot be mended on the same test messages.")
# A smaller gap matters only if it halves the errors. On the SMS Spam Collection, another seed
# moves a textbook script's score by this much, and its own repeats add 0.3 to 1.5 points.
# It was chosen with 30 public notebooks in view.
SMALL_GAP = 0.02


@dataclass(frozen=True)
class Effect:
    """How much higher a model's accuracy is than with one step mended."""

    model: str
    gap: float
    # How far the mended accuracy's 95% interval reaches above it, or the least gap that matters.
    noise: float

    @staticmethod
    def between(model: str, accuracy: float, mended: Flags) -> "Effect":
        """`mended` says of each test message whether it is then judged rightly."""
        interval = binomtest(int(mended.sum()), len(mended)).proportion_ci(method="wilson")
        noise = max(interval.high - mended.mean(), min(SMALL_GAP, 1 - accuracy))
        return Effect(model, float(accuracy - mended.mean()), float(noise))


@dataclass(eq=False)
class Finding:
    cause: Cause
    place: Place
    # They fill the slots in the cause's message.
    facts: dict[str, Any] = field(default_factory=dict)
    # It is mended by fitting this step on the training mail only.
    step: Fit | None = None
    # Or by training without these messages, in each fold.
    originals: list[set[int]] = field(default_factory=list)
    # For copies: the largest share of any label's test mail that they make up.
    share: float = 0
    # For a split that was made by hand: its test rows. Each fit on it then gives the same finding.
    split_by_hand: bytes | None = None
    # Or why there is none.
    effect: Effect | Reason = NOT_MEASURED

    @property
    def key(self) -> Hashable:
        return (
            self.cause.code,
            self.cause.kind,
            self.split_by_hand or self.place,
            self.facts.get("step"),
        )

    @property
    def message(self) -> str:
        return self.cause.message.format(**self.facts)

    @property
    def inflates(self) -> bool:
        """Whether it counts against the score."""
        if self.cause.kind != "leak" and isinstance(self.effect, Effect):
            return self.effect.gap > self.effect.noise
        return self.cause.kind != "note" or self.share > 1 / 4

    @property
    def kind(self) -> str:
        return "leak" if self.cause.kind == "note" and self.inflates else self.cause.kind

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """The finding that matters most sorts first."""
        return self.kind != "leak", not self.inflates, -abs(getattr(self.effect, "gap", 0))

    def as_json(self) -> dict[str, Any]:
        is_measured = isinstance(self.effect, Effect)
        return self.place.as_json() | {
            "code": self.cause.code,
            "kind": self.kind,
            "message": self.message,
            "why": self.cause.why,
            "effect": {"measure": "accuracy", **vars(self.effect)} if is_measured else None,
            "reason": getattr(self.effect, "sentence", None),
            "fix": self.cause.advice,
        }
