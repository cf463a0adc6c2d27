"""Watches a process: judges its scores, measures each finding, and redoes the one to be quoted."""

from collections.abc import Hashable, Iterator
from typing import Any

from . import _causes, _taps
from ._effects import Effects, of_picking, without_training
from ._entries import Entry, Role, Roles
from ._findings import Effect, Finding
from ._fix import fix_for
from ._judge import Judgement
from ._observer import Observer
from ._places import PLACES
from ._recorder import Recorder, of_unseen_model
from ._records import Failure, Question, Reason, Side, failure
from ._replay import without_trace
from ._rows import Tracker
from ._scores import Score, completed, scores_of, size
from ._shortcuts import shortcuts

MANY_MODELS = 5


class Session:
    """`variables` are the script's globals. `shell` is IPython's, where that runs the code."""

    current: "Session | None" = None

    def __init__(self, variables: dict[str, Any], shell: Any = None) -> None:
        PLACES.shell = shell
        self.recorder = recorder = Recorder()
        self.observer = Observer(recorder.handle, recorder.fail, recorder.fits.forget)
        self.failed: list[Failure] = []
        self.entries: dict[Question, Entry] = {}
        # For each finding: the accuracy of the score on which it was measured, and its effect.
        self.measured: dict[Hashable, tuple[float, Effect | Reason]] = {}
        _taps.install(self.observer, variables)
        Session.current = self

    def news(self, *, is_finished: bool) -> list[Entry]:
        """The scores that are new since the last call, or that now have their labels."""
        scores = scores_of(self.recorder.questions) or (self.bare_split() if is_finished else [])
        with without_trace():
            entries = [self.judge(score) for score in scores if self.has_news(score)]
            self.entries |= {entry.first: entry for entry in entries}
            roles = Roles(list(self.entries.values()), is_finished)
            # In a notebook, the test score may come a cell after the training score.
            accused = [one for one in roles.entries if one.is_on_training and one not in entries]
            for entry in [*entries, *accused]:
                role = roles.of(entry)
                if entry in entries or role is not entry.role:
                    entry.role = role
                    entry.findings = self.findings_of(entry, roles)
            self.measure(sorted(entries, key=lambda entry: -entry.accuracy))
        return entries

    def bare_split(self) -> list[Score]:
        """The last split is judged even where no verdict was seen."""
        splits = [split for split in self.recorder.tracker.splits if split.arrays]
        return [[of_unseen_model(split.place, Side(split, 0, True))] for split in splits[-1:]]

    def has_news(self, score: Score) -> bool:
        known = self.entries.get(score[0])
        if known is None or known.judged is None:
            return known is None
        return known.judged.score[0].labels is None and score[0].labels is not None

    def judge(self, score: Score) -> Entry:
        try:
            judged = Judgement(completed(score, self.recorder.tracker), self.recorder.tracker)
            claim, doubts = judged.claim, judged.doubts()
            claimed = claim.report(claim.answers, claim.leaked) if claim.answers else None
            return Entry(score, judged, doubts, claimed, findings=judged.findings())
        except Exception as error:
            return Entry(score, doubts=[failure(error)])

    def findings_of(self, entry: Entry, roles: Roles) -> list[Finding]:
        judged, fit = entry.judged, entry.first.fit
        if judged is None or entry.role is Role.USE:
            return []
        if entry.role is Role.TUNING:
            return [
                Finding(
                    _causes.RESAMPLED_BEFORE_TUNING, one.place, one.facts | {"search": fit.name}
                )
                for one in entry.findings
                if one.cause is _causes.RESAMPLED
            ]
        if entry.role is Role.TRAINING_SCORE:
            return [Finding(_causes.TRAINING_SCORE_BESIDE_TEST, fit.place, {"model": fit.name})]
        if entry.is_on_training:
            return judged.findings()
        earlier = roles.entries[: roles.entries.index(entry)] if not entry.first.searched else []
        searches = filter(judged.was_tuned_on_test, (other.first for other in earlier))
        return [
            *entry.findings,
            *shortcuts(judged, entry.claimed),
            *reuse(entry, roles.single_tests, judged.tracker),
            *(
                Finding(_causes.TUNED_ON_TEST, one.place, {"search": one.fit.name})
                for one in searches
            ),
        ]

    def measure(self, best_first: list[Entry]) -> None:
        """Each finding is measured on the best score that has it, and the others take that over."""
        keys = {}
        for entry in best_first:
            for finding in entry.findings:
                if finding.cause.is_measured:
                    key = keys[finding] = finding.cause, finding.key, size(entry.score)
                    accuracy, effect = self.measured.get(key, (-1, None))
                    if entry.accuracy > accuracy or isinstance(effect, Reason):
                        self.measured[key] = entry.accuracy, effect_in(entry, finding)
        for finding, key in keys.items():
            finding.effect = self.measured[key][1]
        for entry in best_first:
            if any(finding.originals for finding in entry.leaks):
                entry.findings[:] = [f for f in entry.findings if f.cause is not _causes.RELATIVES]
            entry.findings.sort(key=lambda finding: finding.rank)

    def redo(self, entry: Entry) -> None:
        """Gives it the score of its fix or, without a fix, its score with every step mended."""
        judged, effects = entry.judged, entry.effects
        if isinstance(effects, Effects) and effects.judged.asked.has_own_threshold:
            effects = Reason("Your own threshold cannot be applied again.")
        try:
            with without_trace():
                if judged and entry.leaks:
                    replay = effects if isinstance(effects, Effects) else None
                    entry.fix, entry.redone = fix_for(judged, entry.leaks, replay)
                if isinstance(effects, Reason):
                    entry.not_redone = effects
                elif not entry.redone:
                    redo_in_place(entry, effects)
        except Exception as error:
            entry.not_redone = failure(error)
        if entry.redone and entry.redone["standing"] == "unchecked":
            entry.redone |= {"standing": "held-out", "leaked": False}


def redo_in_place(entry: Entry, effects: Effects) -> None:
    """On the script's own test messages."""
    for leak in entry.leaks:
        if isinstance(leak.effect, Reason):
            entry.not_redone = leak.effect
            return
    mendable = [
        finding
        for finding in entry.findings
        if isinstance(finding.effect, Effect) and finding.cause.is_measured
    ]
    claim = effects.judged.claim
    as_written = None if mendable else claim.answers
    entry.redone = claim.report(as_written or effects.mended(mendable))


def effect_in(entry: Entry, finding: Finding) -> Effect | Reason:
    assert entry.judged
    try:
        if isinstance(entry.effects, Effects):
            return entry.effects.of(finding)
        reason = entry.effects
    except Exception as error:
        reason = failure(error)
    return without_training(entry.judged, finding) if finding.originals else reason


def reuse(entry: Entry, tests: list[Entry], tracker: Tracker) -> Iterator[Finding]:
    """It is put on the best of many scores on one test set, at the line that made them many."""
    texts = tracker.texts_of(entry.first.rows)
    rivals = [one for one in tests if tracker.texts_of(one.first.rows) == texts]
    # If other mail is scored afterwards, these were validation messages.
    if len(rivals) < MANY_MODELS or rivals[-1] is not tests[-1]:
        return
    if entry is max(rivals, key=lambda rival: rival.accuracy):
        answers = (rival.judged.claim.answers for rival in rivals if rival.judged)
        effect = of_picking(entry.first.fit.name, [one.are_right for one in answers if one])
        place = rivals[MANY_MODELS - 1].first.place
        yield Finding(_causes.TEST_REUSED, place, {"models": len(rivals)}, effect=effect)
