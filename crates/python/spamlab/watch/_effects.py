"""Measures what each finding adds to a score, by mending it alone on the same test messages."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
import pandas as pd

from . import _causes
from ._claimed import Answers
from ._findings import Effect, Finding
from ._judge import Judgement
from ._records import Flags, Labels, Numbers, Question, Reason
from ._replay import Plan, Replay

MOST_FOLDS = 5
# Picking the best model is tried on this many random halves of the test mail.
HALVES = 200
FEWEST_WITHOUT_COPIES = 20
MARKER_CAUSES = (_causes.LABEL_IN_TEXT, _causes.MARKERS)
NO_VERDICTS = Reason("The model's own verdicts were not seen.")
NOTHING_LEFT = Reason("Mending it leaves one label with no real training mail.")


class NothingLeftError(Exception):
    """Mending a step leaves a label without training mail."""


class Effects(Replay):
    """These replays never train on a test message, and always resample after the split. Otherwise
    they do what the script did, apart from the findings that they are told to mend."""

    def __init__(self, judged: Judgement, findings: list[Finding]) -> None:
        super().__init__(judged)
        self.findings = findings
        self.replayed: dict[frozenset[Finding], Answers] = {}

    def of(self, finding: Finding) -> Effect | Reason:
        if finding.step and finding.step.drops_rows:
            return Reason("The test messages are those that it kept.")
        if finding.cause in MARKER_CAUSES and self.judged.has_own_features:
            return Reason("The features were made out of spamlab's sight.")
        if is_always_mended(finding) and self.scripts_own is None:
            return NO_VERDICTS
        try:
            mended = self.mended([finding]).are_right
        except NothingLeftError:
            return NOTHING_LEFT
        name = self.judged.fit.name
        if self.scripts_own is not None:
            effect = Effect.between(name, self.scripts_own, mended)
            is_only_change = not any(map(is_always_mended, self.findings))
            # A small gap saves a fit. A large one may come from something that is not replayed.
            if is_always_mended(finding) or (is_only_change and abs(effect.gap) <= effect.noise):
                return effect
        return Effect.between(name, self.mended([]).are_right.mean(), mended)

    @cached_property
    def sides(self) -> list[tuple[Numbers, Numbers]]:
        """For each fold, the real messages that it trains on and tests on."""
        return list(map(self.parted, self.judged.score[:MOST_FOLDS]))

    def parted(self, asked: Question) -> tuple[Numbers, Numbers]:
        train = self.usable(pd.unique(self.judged.training_side(asked).messages))
        test = self.usable(pd.unique(asked.rows.messages))
        if not self.judged.is_on_training:
            return train[~np.isin(train, test)], test
        claim = self.judged.claim
        if claim.have_relatives(train, test).mean() > 1 / 2:
            # Too little would be left to train on, so a fifth of the families are the test.
            test = test[np.unique(claim.families(test), return_inverse=True)[1] % 5 == 0]
        return train[~claim.have_relatives(train, test)], test

    @cached_property
    def scripts_own(self) -> float | None:
        """The script's accuracy on the messages that a replay tests on."""
        if (answers := self.judged.claim.answers) is None:
            return None
        tested = np.concatenate([test for _, test in self.sides])
        by_message = pd.Series(answers.are_right).groupby(answers.messages).mean()
        return float(by_message[tested].mean())

    def mended(self, findings: Collection[Finding]) -> Answers:
        chosen = frozenset(finding for finding in findings if not is_always_mended(finding))
        if chosen not in self.replayed:
            plans = (self.plan(fold, chosen) for fold in range(len(self.sides)))
            self.replayed[chosen] = Answers.of(map(self.run, plans))
        return self.replayed[chosen]

    def plan(self, fold: int, mended: frozenset[Finding]) -> Plan:
        asked = self.judged.score[fold]
        train, test = self.sides[fold]
        steps = asked.fit.rows.steps
        # Each fold may have its own fit of a step.
        unmended = {
            (finding.step.place, finding.step.name)
            for finding in self.findings
            if finding.step and finding not in mended and not is_always_mended(finding)
        }
        early = [step for step in steps if (step.place, step.name) in unmended]
        pairs = zip(steps, asked.rows.steps, strict=False)
        again = [step for step, twin in pairs if (twin.place, twin.name) in unmended]
        originals = [
            one for finding in mended if finding.originals for one in finding.originals[fold]
        ]
        claim, texts = self.judged.claim, {}
        if any(finding.cause in MARKER_CAUSES for finding in mended):
            texts = dict(zip(claim.row_of, claim.markers["unmarked"], strict=True))
        labels, is_dropped = self.labels(train), np.isin(train, originals)
        if not set(labels[~is_dropped]) >= set(self.labels(test)):
            raise NothingLeftError
        return Plan(
            asked.fit, replaced(train, labels, is_dropped), test, steps, early, again, texts
        )


def replaced(train: Numbers, labels: Labels, is_dropped: Flags) -> Numbers:
    """Other messages of the same label stand in, since a changed mix has its own effect."""
    train = train.copy()
    for label in np.unique(labels[is_dropped]):
        dropped = (labels == label) & is_dropped
        if len(kept := train[(labels == label) & ~is_dropped]):
            train[dropped] = np.resize(np.random.default_rng(0).permutation(kept), dropped.sum())
    return train


def is_always_mended(finding: Finding) -> bool:
    is_resampler = finding.step is not None and finding.step.is_resampler
    return is_resampler or finding.cause is _causes.SCORED_ON_TRAINING


def without_training(judged: Judgement, finding: Finding) -> Effect | Reason:
    """For a model that cannot be trained again. Each label is scored on its messages that have no
    copy in training, and keeps its share of the test mail."""
    claim = judged.claim
    if claim.answers is None:
        return NO_VERDICTS
    is_easy = claim.related if finding.cause is _causes.RELATIVES else claim.leaked
    answers, mended = claim.answers, claim.answers.are_right
    for label in np.unique(answers.labels):
        has_label = answers.labels == label
        new, messages = answers.are_right[has_label & ~is_easy], has_label.sum()
        if len(new) < min(FEWEST_WITHOUT_COPIES, messages / 2):
            return Reason("Too few test messages have no copy in training.")
        mended[has_label] = np.arange(messages) < round(new.mean() * messages)
    return Effect.between(judged.fit.name, answers.are_right.mean(), mended)


def of_picking(model: str, are_right: list[Flags]) -> Effect:
    """The model that is best on half of the test mail is scored on the other half."""
    table, shuffler = np.array(are_right), np.random.default_rng(0)
    best = max(are_right, key=np.mean)
    fair = []
    for _ in range(HALVES):
        first, second = np.array_split(shuffler.permutation(len(best)), 2)
        fair.append(table[table[:, first].sum(axis=1).argmax(), second].mean())
    return Effect.between(
        model, best.mean(), np.arange(len(best)) < round(np.mean(fair) * len(best))
    )
