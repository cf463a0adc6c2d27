"""Judges and redoes the recorded scores, and has the library word the result."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, field
from typing import Any

from .. import _native
from .._results import Result
from ._fix import code_for
from ._judge import Finding, Judgement
from ._recorder import Recorder
from ._records import Omission, Question, Reason
from ._redo import recipe_of, without_trace
from ._scores import Score, scores_of, size, with_labels

MANY_MODELS = 5
MOST_REDONE = 10
MOST_EXAMPLES = 50
# The same steps in the right order do not mend these.
RISKS = ("test_reused", "tuned_on_test")
# These leave the steps themselves known, so that they can be redone.
REDONE_DESPITE = ("another_process", "made_up_rows", "equal_rows")


@dataclass(eq=False)
class Entry:
    """One score in the report."""

    # As recorded, without any labels that were looked up.
    score: Score
    judged: Judgement | None = None
    doubts: list[Reason] = field(default_factory=list)
    claimed: dict[str, Any] | None = None
    redone: dict[str, Any] | None = None
    not_redone: Reason | None = None
    omissions: list[Omission] = field(default_factory=list)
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
        return any(one.cause == "scored_on_training" for one in self.findings)

    def facts(self) -> dict[str, Any]:
        has_leaked = self.judged is not None and self.judged.has_leaked
        status = "leaked" if has_leaked else "unchecked" if self.doubts else "held-out"
        return asdict(self.first.place) | {
            "model": self.first.fit.name,
            "messages": size(self.score),
            "status": status,
            "claimed": self.claimed,
            "redone": self.redone,
            "reason": self.doubts[0] if status == "unchecked" else self.not_redone,
            "not_redone": self.omissions,
        }


class Reporter:
    """Each report has the scores that are new since the last, or that now have their labels."""

    def __init__(self, recorder: Recorder, variables: dict[str, Any]) -> None:
        self.recorder, self.variables = recorder, variables
        self.entries: dict[Question, Entry] = {}

    def report(
        self, is_worth_redoing: Callable[[Entry], bool], is_new: Callable[[Hashable], bool]
    ) -> Result | None:
        """`is_new` takes a finding's key, and says whether to show it."""
        scores = [one for one in scores_of(self.recorder.questions) if self.has_news(one)]
        if not scores:
            return None
        with without_trace():
            accused = [one for one in self.entries.values() if one.is_accused_of_training_score]
            entries = [self.judge(score) for score in scores]
            self.entries |= {entry.first: entry for entry in entries}
            # In a notebook, the proper score may come a cell later.
            cleared = [one for one in accused if self.is_beside_test_score(one)]
            for entry in [*cleared, *entries]:
                entry.findings = self.findings_of(entry)
            shown = [one for one in entries if not (self.is_tuning(one) or self.is_use(one))]
            best_first = sorted(shown, key=lambda one: -(one.claimed or {}).get("accuracy", 0))
            wanted = [one for one in best_first if not one.not_redone and is_worth_redoing(one)]
            for rank, entry in enumerate(wanted):
                self.redo(entry, rank)
        found: dict[Hashable, dict[str, Any]] = {}
        for entry in [*best_first, *entries, *cleared]:
            for one in entry.findings:
                mended = None if one.cause in RISKS else entry.mended
                facts = {"cause": one.cause, "place": one.place, "mended": mended} | one.facts
                found.setdefault(one.key, facts)
        findings = [facts for key, facts in found.items() if is_new(key)]
        findings.sort(key=lambda facts: (facts["place"].cell or 0, facts["place"].line))
        return worded([one.facts() for one in shown], findings) if shown or findings else None

    def has_news(self, score: Score) -> bool:
        known = self.entries.get(score[0])
        if known is None or known.judged is None:
            return known is None
        return known.judged.score[0].labels is None and score[0].labels is not None

    def judge(self, score: Score) -> Entry:
        try:
            judged = Judgement(with_labels(score, self.recorder.tracker), self.recorder.tracker)
            return Entry(score, judged, judged.doubts(), judged.claim.report())
        except Exception as error:
            failure = score[0].fit.doubt or Reason("failed", repr(error))
            return Entry(score, doubts=[failure], not_redone=failure)

    def findings_of(self, entry: Entry) -> list[Finding]:
        found, fit = entry.judged.findings if entry.judged else [], entry.first.fit
        if self.is_use(entry):
            return []
        if self.is_tuning(entry):
            return [
                Finding("resampled_before_tuning", one.place, one.facts | {"search": fit.name})
                for one in found
                if one.cause == "resampled"
            ]
        if entry.is_on_training and self.is_beside_test_score(entry):
            entry.not_redone = Reason("has_test_score")
            return [Finding("training_score_beside_test", fit.place, {"model": fit.name})]
        return found + self.reuse(entry) + self.tuning_on_test(entry)

    def later_than(self, entry: Entry) -> list[Entry]:
        return list(self.entries.values())[list(self.entries).index(entry.first) + 1 :]

    def is_tuning(self, entry: Entry) -> bool:
        """A search's folds are no claim of their own, where other mail is kept to test on."""
        searched = entry.first.searched
        is_tested_later = any(one.first.searched is None for one in self.later_than(entry))
        return searched is not None and (searched.side is not None or is_tested_later)

    def is_use(self, entry: Entry) -> bool:
        """Verdicts that are never scored, from a model that has a score or on a few known rows."""
        asked, judged = entry.first, entry.judged
        if judged is None or asked.labels is not None or asked.rows.side:
            return False
        if entry.is_on_training and len(asked.rows) <= min(MOST_EXAMPLES, len(asked.fit.rows) / 10):
            return True
        scored = (one for one in self.entries.values() if one.claimed and not one.is_on_training)
        is_unlabelled = judged.asked.labels is None
        has_score = any(one.first.fit.is_like(asked.fit) for one in scored)
        return has_score and (is_unlabelled or entry.is_on_training)

    def is_beside_test_score(self, entry: Entry) -> bool:
        fit, side = entry.first.fit, entry.first.rows.side
        if side and side.is_test:
            return False
        proper = [one for one in self.entries.values() if not one.is_on_training]
        proper = [one for one in proper if not self.is_use(one) and one.first.searched is None]
        later = [one for one in self.later_than(entry) if one in proper]
        is_plain = entry.first.labels is None or len(entry.first.rows) <= len(fit.rows)
        is_followed = any(one.first.fit.is_like(fit) for one in later)
        return is_followed or (is_plain and any(one.first.fit.is_same(fit) for one in proper))

    def reuse(self, entry: Entry) -> list[Finding]:
        """It is put on the score that makes the models many."""
        by_test: defaultdict[bytes, list[Entry]] = defaultdict(list)
        for one in self.entries.values():
            if len(one.score) == 1 and size(one.score) and not one.is_on_training:
                by_test[one.first.rows.messages.tobytes()].append(one)
        same = by_test[entry.first.rows.messages.tobytes()]
        if len(same) < MANY_MODELS or same[MANY_MODELS - 1] is not entry:
            return []
        later = self.later_than(same[-1])
        if any(one.claimed and not one.is_on_training and len(one.score) == 1 for one in later):
            # These were validation messages.
            return []
        return [Finding("test_reused", entry.first.place, {"models": len(same)})]

    def tuning_on_test(self, entry: Entry) -> list[Finding]:
        if entry.judged is None or entry.is_on_training or entry.first.searched is not None:
            return []
        later = self.later_than(entry)
        earlier = (one.first for one in self.entries.values() if one not in later)
        searches = filter(entry.judged.was_tuned_on_test, earlier)
        return [Finding("tuned_on_test", one.place, {"search": one.fit.name}) for one in searches]

    def redo(self, entry: Entry, rank: int) -> None:
        blocking = [one for one in entry.doubts if one.reason not in REDONE_DESPITE]
        if entry.judged is None or blocking or rank >= MOST_REDONE:
            entry.not_redone = blocking[0] if blocking else Reason("too_many_models", MOST_REDONE)
            return
        try:
            recipe = recipe_of(entry.judged)
            if isinstance(recipe, Reason):
                entry.not_redone = recipe
                return
            entry.redone, entry.omissions = recipe.report(), recipe.omissions
            has_repeats = any(one["code"] == "oversampling" for one in entry.redone["warnings"])
            entry.mended = code_for(recipe, self.variables, has_repeats) if entry.findings else None
        except Exception as error:
            entry.not_redone = None if entry.redone else Reason("failed", str(error) or repr(error))


def worded(scores: list[dict[str, Any]], findings: list[dict[str, Any]]) -> Result:
    seen = json.dumps({"scores": scores, "findings": findings}, default=asdict)
    return Result(_native.watched(seen))
