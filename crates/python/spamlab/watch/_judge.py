"""Decides which steps saw one score's test mail, and whether all of its rows were followed."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import pandas as pd
from sklearn.base import clone

from . import _causes
from ._causes import Cause, several
from ._claimed import Claim
from ._estimators import needs_fit, outside_knowledge, steps_of
from ._findings import Finding
from ._records import Fit, Flags, Question, Reason, Rows, Split
from ._rows import UNKNOWN, Tracker
from ._scores import Score, size

# A step that was fitted on the training side has seen some test texts too, where the mail has exact
# copies. It is accused only if it saw more than this share of those that the model did not.
MOST_BY_CHANCE = 1 / 3
# If no more than this share of the rows cannot be followed, they cannot hide a leak that matters.
MOST_LOST = 0.01
OWN_FEATURES = Reason(
    "The features were made by hand or by another library, so what went into them is not checked.",
    allows_redoing=True,
)


class Judgement:
    def __init__(self, score: Score, tracker: Tracker) -> None:
        self.score, self.tracker = score, tracker
        # The folds are alike, and the last has the most training mail.
        self.asked, self.fit = score[-1], score[-1].fit
        # All that the training rows and the test rows went through.
        self.steps = list(dict.fromkeys([*self.fit.rows.steps, *self.asked.rows.steps]))
        self.trained = self.identities(self.fit.rows.before_resampling())
        self.tested = self.identities(self.asked.rows)
        self.is_on_training = self.was_trained_on()
        self.claim = Claim(score, self.rows_seen() if len(score) == 1 else [], tracker)

    def findings(self) -> list[Finding]:
        if self.is_on_training:
            return [self.on_training()]
        return [*self.early_steps(), *self.copies()]

    def identities(self, rows: Rows) -> set[str | int]:
        """A message is known by its text or, if its features were made by hand, by its number."""
        pairs = zip(rows, self.tracker.texts_of(rows), strict=True)
        return {
            self.tracker.identity(message)
            for message, text in pairs
            if isinstance(text, str) or text == UNKNOWN
        }

    def was_trained_on(self) -> bool:
        train, test = self.fit.rows, self.asked.rows
        is_carried_over = self.fit.is_in_batches and len(self.score) > 1
        if is_carried_over and self.asked.were_trained_on.all():
            return True
        if train.side and test.side and train.side.split is test.side.split:
            return train.side.is_test == test.side.is_test or train.side.fold != test.side.fold
        if train.side and train.side.opposite in test.sides:
            return False
        if test.side and test.side.opposite in train.sides:
            return False
        trained = self.identities(train)
        if not (trained and self.tested):
            return False
        is_resplit = self.asked.were_trained_on.mean() > 1 - MOST_BY_CHANCE
        return self.tested <= trained or trained <= self.tested or bool(test.side and is_resplit)

    def on_training(self) -> Finding:
        seen = 0
        for asked in self.score:
            has_text = self.have_texts(asked.rows, self.identities(asked.fit.rows))
            seen += int((asked.were_trained_on | has_text).sum())
        facts = {
            "model": self.fit.name,
            "seen": seen,
            "messages": several(size(self.score), "message"),
        }
        return Finding(_causes.SCORED_ON_TRAINING, self.fit.place, facts)

    @cached_property
    def split(self) -> Split | None:
        """The one that parted the training mail from the test mail."""
        if sides := self.asked.rows.sides:
            parting = (side for side in sides if side.opposite in self.fit.rows.sides)
            return next(parting, sides[-1]).split
        # Texts that were cleaned after the split are new to us, but its sizes still show it.
        fitting = (
            split
            for split in reversed(self.tracker.splits)
            if any(len(test) == len(self.asked.rows) for _, test in split.folds)
        )
        return next(fitting, None)

    def early_steps(self) -> Iterator[Finding]:
        for step in filter(self.saw_the_test, self.steps):
            if step.is_resampler:
                cause = _causes.UNDERSAMPLED if step.drops_at_random else _causes.RESAMPLED
            elif step.uses_labels:
                cause = _causes.LABELS_USED
            elif needs_fit(step.blank):
                cause = (
                    _causes.FITTED_EARLY if step in self.fit.rows.steps else _causes.FITTED_AGAIN
                )
            else:
                continue
            yield Finding(cause, step.place, {"step": step.name}, step)

    def copies(self) -> Iterator[Finding]:
        """Those that resampling made are put down to the resampling."""
        made: set[str | int] = set()
        for copying in self.split.earlier_copying if self.split else ():
            if across := self.identities(copying.rows) & self.trained & self.tested:
                made |= across
                originals = [self.with_texts(asked.fit.rows, across) for asked in self.score]
                yield Finding(
                    _causes.RESAMPLED, copying.place, {"step": copying.name}, originals=originals
                )
        is_made = np.concatenate([self.are_made(asked, made) for asked in self.score])
        if (copied := self.claim.leaked & ~is_made).any():
            apart = ", not counting the resampled ones" if is_made.any() else ""
            finding = self.at_the_split(_causes.COPIES, copies=int(copied.sum()), apart=apart)
            finding.originals = [
                self.claim.originals(fold) - self.with_texts(asked.fit.rows, made)
                for fold, asked in enumerate(self.score)
            ]
            by_label = pd.Series(copied).groupby(np.concatenate(list(map(labels_in, self.score))))
            finding.share = by_label.mean().max()
            yield finding

    def have_texts(self, rows: Rows, texts: set[str | int]) -> Flags:
        return np.array([text in texts for text in self.tracker.texts_of(rows)], bool)

    def with_texts(self, rows: Rows, texts: set[str | int]) -> set[int]:
        return {message for message in rows if self.tracker.texts[message] in texts}

    def are_made(self, asked: Question, made: set[str | int]) -> Flags:
        is_resampled = any(step.is_resampler for step in asked.rows.steps)
        return self.have_texts(asked.rows, made) | (asked.were_trained_on & is_resampled)

    def at_the_split(self, cause: Cause, **facts: object) -> Finding:
        facts["messages"] = several(size(self.score), "test message")
        if self.split:
            return Finding(cause, self.split.place, facts)
        by_hand = self.asked.rows.messages.tobytes()
        return Finding(cause, self.fit.place, facts, split_by_hand=by_hand)

    def saw_the_test(self, step: Fit) -> bool:
        if step.is_resampler and step in self.asked.rows.steps:
            return step in self.fit.rows.steps or not step.drops_at_random
        new = (self.tested - self.trained) or self.tested
        is_training_side = step.rows.side is not None and step.rows.side == self.fit.rows.side
        seen = len(new & self.identities(step.rows))
        return not is_training_side and seen > MOST_BY_CHANCE * len(new)

    def training_side(self, asked: Question) -> Rows:
        """Before any resampling that followed the split."""
        resamplers = (step for step in asked.fit.rows.steps if step.is_resampler)
        return next((one.rows for one in resamplers if not self.saw_the_test(one)), asked.fit.rows)

    def was_tuned_on_test(self, search: Question) -> bool:
        """Whether an earlier search, for the same kind of model, was given the test mail."""
        kinds = [type(steps_of(one.blank)[-1]) for one in (self.fit, search.fit)]
        if search.searched is None or search.place == self.fit.place or kinds[0] is not kinds[1]:
            return False
        new = self.tested - self.trained
        return len(new & self.identities(search.searched)) > MOST_BY_CHANCE * len(new)

    def rows_seen(self) -> list[Rows]:
        """Beside the model's own: those of any step that passed their labels on to it."""
        steps = [one for one in self.steps if one.uses_labels or one.is_resampler]
        return [one.rows for one in steps if not (one.drops_at_random or self.saw_the_test(one))]

    @property
    def has_own_features(self) -> bool:
        """Whether the script made them by hand or with another library, out of our sight."""
        return any(message in self.tracker.own_features for message in self.asked.rows)

    def doubts(self) -> list[Reason]:
        """Each reason why a leak might have gone unseen."""
        fits = [self.fit, *self.steps]
        found = [fit.doubt for fit in fits]
        for asked in self.score:
            for rows in (asked.fit.rows.before_resampling(), asked.rows):
                lost = [text for text in self.tracker.texts_of(rows) if isinstance(text, Reason)]
                found += lost[:1] if len(lost) > MOST_LOST * len(rows) else []
        found += [OWN_FEATURES] * self.has_own_features
        blanks = (clone(fit.blank, safe=False) for fit in fits)
        return [reason for reason in [*found, *map(outside_knowledge, blanks)] if reason]


def labels_in(asked: Question) -> list[str]:
    """Messages whose labels were not seen count as one label."""
    return [""] * len(asked.rows) if asked.labels is None else list(map(str, asked.labels))
