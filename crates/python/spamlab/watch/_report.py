"""Judges and redoes the recorded scores."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from .._results import Result
from ._causes import Cause
from ._entries import HAS_TEST_SCORE, Entry
from ._fix import code_for
from ._judge import Finding, Judgement
from ._recorder import Recorder
from ._records import Question, Reason, failure
from ._redo import recipe_of, without_trace
from ._scores import Score, scores_of, size, with_labels
from ._view import result_of

MANY_MODELS = 5
MOST_REDONE = 10
MOST_EXAMPLES = 50
TOO_MANY = Reason(f"Only the {MOST_REDONE} best scores are redone.")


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
        found: dict[Hashable, tuple[Finding, str | None]] = {}
        for entry in [*best_first, *entries, *cleared]:
            for finding in entry.findings:
                found.setdefault(finding.key, (finding, entry.mended))
        findings = [with_fix for key, with_fix in found.items() if is_new(key)]
        findings.sort(key=lambda with_fix: (with_fix[0].place.cell or 0, with_fix[0].place.line))
        return result_of(shown, findings) if shown or findings else None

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
            reason = score[0].fit.doubt or failure(repr(error))
            return Entry(score, doubts=[reason], not_redone=reason)

    def findings_of(self, entry: Entry) -> list[Finding]:
        found, fit = entry.judged.findings if entry.judged else [], entry.first.fit
        if self.is_use(entry):
            return []
        if self.is_tuning(entry):
            return [
                Finding(Cause.RESAMPLED_BEFORE_TUNING, one.place, one.facts | {"search": fit.name})
                for one in found
                if one.cause is Cause.RESAMPLED
            ]
        if entry.is_on_training and self.is_beside_test_score(entry):
            entry.not_redone = HAS_TEST_SCORE
            return [Finding(Cause.TRAINING_SCORE_BESIDE_TEST, fit.place, {"model": fit.name})]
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
        return [Finding(Cause.TEST_REUSED, entry.first.place, {"models": len(same)})]

    def tuning_on_test(self, entry: Entry) -> list[Finding]:
        if entry.judged is None or entry.is_on_training or entry.first.searched is not None:
            return []
        later = self.later_than(entry)
        earlier = (one.first for one in self.entries.values() if one not in later)
        searches = filter(entry.judged.was_tuned_on_test, earlier)
        return [
            Finding(Cause.TUNED_ON_TEST, one.place, {"search": one.fit.name}) for one in searches
        ]

    def redo(self, entry: Entry, rank: int) -> None:
        blocking = [one for one in entry.doubts if not one.allows_redoing]
        if entry.judged is None or blocking or rank >= MOST_REDONE:
            entry.not_redone = blocking[0] if blocking else TOO_MANY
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
            entry.not_redone = None if entry.redone else failure(str(error) or repr(error))
