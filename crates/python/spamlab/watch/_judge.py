"""Decides what leaked into one score, and whether all of its rows were followed."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sklearn.base import clone

from ._causes import Cause, several
from ._claimed import Claim
from ._estimators import last_step, needs_fit, outside_knowledge
from ._records import Fit, Place, Question, Reason, Rows, Split
from ._rows import UNKNOWN, Tracker
from ._scores import Score, size

# A step that was fitted on the training side has seen some test texts too, where the mail has exact
# copies. It is accused only if it saw more than this share of those that the model did not.
MOST_BY_CHANCE = 1 / 3


@dataclass
class Finding:
    """`facts` fill the slots in the cause's message."""

    cause: Cause
    place: Place
    facts: dict[str, Any] = field(default_factory=dict)
    # For a split that was made by hand: its test rows. Each fit on it then gives the same finding.
    split_by_hand: bytes | None = None

    @property
    def message(self) -> str:
        return self.cause.message.format(**self.facts)

    @property
    def key(self) -> Hashable:
        return self.cause, self.split_by_hand or self.place, self.facts.get("step")


class Judgement:
    def __init__(self, score: Score, tracker: Tracker) -> None:
        self.score, self.tracker = score, tracker
        # The folds are alike, and the last has the most training mail.
        self.asked, self.fit = score[-1], score[-1].fit
        self.trained = self.identities(self.fit.rows.before_resampling())
        self.tested = self.identities(self.asked.rows)
        self.is_on_training = self.was_trained_on()
        self.claim = Claim(score, [self.rows_seen(asked) for asked in score], tracker)
        self.findings = list(self.on_training() if self.is_on_training else self.across_split())

    @property
    def has_leaked(self) -> bool:
        return self.is_on_training or any(one.cause.kind == "leak" for one in self.findings)

    def identities(self, rows: Rows) -> set[str | int]:
        """A message is known by its text or, if its features were made by hand, by its number."""
        pairs = zip(rows.messages.tolist(), self.tracker.texts_of(rows), strict=True)
        known = ((one, text) for one, text in pairs if isinstance(text, str) or text == UNKNOWN)
        return {text if isinstance(text, str) else message for message, text in known}

    def was_trained_on(self) -> bool:
        train, test = self.fit.rows, self.asked.rows
        is_carried_over = self.fit.is_in_batches and len(self.score) > 1
        if is_carried_over and np.isin(test.messages, train.messages).all():
            return True
        if train.side and test.side and train.side.split is test.side.split:
            return train.side.is_test == test.side.is_test or train.side.fold != test.side.fold
        trained = self.identities(train)
        if not (trained and self.tested):
            return False
        is_resplit = np.isin(test.messages, train.messages).mean() > 1 - MOST_BY_CHANCE
        return self.tested <= trained or trained <= self.tested or bool(test.side and is_resplit)

    def on_training(self) -> Iterator[Finding]:
        seen = 0
        for asked in self.score:
            trained = self.identities(asked.fit.rows)
            has_text = [text in trained for text in self.tracker.texts_of(asked.rows)]
            seen += int((np.isin(asked.rows.messages, asked.fit.rows.messages) | has_text).sum())
        share = "all" if seen == size(self.score) else f"{seen:,} of the"
        facts = {
            "model": self.fit.name,
            "share": share,
            "messages": several(size(self.score), "message"),
        }
        yield Finding(Cause.SCORED_ON_TRAINING, self.fit.place, facts)

    def across_split(self) -> Iterator[Finding]:
        split = self.split()
        before = ""
        if split:
            before = (
                f", before the split {'on' if split.place.cell is None else 'in'} {split.place}"
            )
        for step in filter(self.saw_the_test, steps_of(self.asked)):
            is_shared = any(one.fit is step for one in self.fit.rows.steps)
            named = {"step": step.name, "when": before if is_shared else ""}
            if step.drops_at_random:
                yield Finding(Cause.UNDERSAMPLED, step.place, named)
            elif step.is_resampler or step.uses_labels:
                cause = Cause.RESAMPLED if step.is_resampler else Cause.LABELS_USED
                yield Finding(cause, step.place, named)
            elif needs_fit(step.blank):
                yield Finding(
                    Cause.FITTED_EARLY if is_shared else Cause.FITTED_AGAIN, step.place, named
                )
        copied: set[str | int] = set()
        for copying in split.earlier_copying if split else ():
            if across := self.identities(copying.rows) & self.trained & self.tested:
                copied |= across
                yield Finding(Cause.RESAMPLED, copying.place, {"step": "resample", "when": before})
        if copies := self.other_copies(copied):
            facts = {"copies": copies, "messages": several(size(self.score), "test message")}
            if split:
                yield Finding(Cause.COPIES, split.place, facts)
            else:
                yield Finding(
                    Cause.COPIES, self.fit.place, facts, self.asked.rows.messages.tobytes()
                )

    def other_copies(self, copied: set[str | int]) -> int:
        """How many test rows have a copy in training, unless resampling made all of those."""
        made = total = 0
        for asked, leaked in zip(self.score, self.claim.leaked, strict=True):
            is_copied = np.array([one in copied for one in self.tracker.texts_of(asked.rows)], bool)
            if any(step.fit.is_resampler for step in asked.rows.steps):
                is_copied |= np.isin(asked.rows.messages, asked.fit.rows.messages)
            made, total = made + int((leaked & is_copied).sum()), total + int(leaked.sum())
        return total if total > made else 0

    def split(self) -> Split | None:
        """Texts that were cleaned after the split are new to us, but its sizes still show it."""
        if side := self.asked.rows.side:
            return side.split
        fitting = (
            split
            for split in reversed(self.tracker.splits)
            if any(len(test) == len(self.asked.rows) for _, test in split.folds)
        )
        return next(fitting, None)

    def saw_the_test(self, step: Fit) -> bool:
        if step.is_resampler:
            sides = (self.fit.rows, self.asked.rows)
            if all(any(one.fit is step for one in rows.steps) for rows in sides):
                return True
            if any(one.fit is step for one in self.asked.rows.steps):
                return not step.drops_at_random
        new = (self.tested - self.trained) or self.tested
        is_training_side = step.rows.side is not None and step.rows.side == self.fit.rows.side
        seen = len(new & self.identities(step.rows))
        return not is_training_side and seen > MOST_BY_CHANCE * len(new)

    def was_tuned_on_test(self, search: Question) -> bool:
        """Whether an earlier search, for the same kind of model, was given the test mail."""
        kinds = [type(last_step(one.blank)) for one in (self.fit, search.fit)]
        if search.searched is None or search.place == self.fit.place or kinds[0] is not kinds[1]:
            return False
        new = self.tested - self.trained
        return len(new & self.identities(search.searched)) > MOST_BY_CHANCE * len(new)

    def rows_seen(self, asked: Question) -> list[Rows]:
        """The model's own, and those of any step that passed their labels on to it."""
        if len(self.score) > 1:
            return [asked.fit.rows]
        steps = [one for one in steps_of(asked) if one.uses_labels or one.is_resampler]
        hidden = [one for one in steps if not (one.drops_at_random or self.saw_the_test(one))]
        return [asked.fit.rows, *(step.rows for step in hidden)]

    def doubts(self) -> list[Reason]:
        """Each reason why a leak might have gone unseen."""
        fits = [self.fit, *steps_of(self.asked)]
        found = [fit.doubt for fit in fits]
        for asked in self.score:
            for rows in (asked.fit.rows.before_resampling(), asked.rows):
                texts = self.tracker.texts_of(rows)
                found += dict.fromkeys(text for text in texts if isinstance(text, Reason))
        blanks = (clone(fit.blank, safe=False) for fit in fits if fit.blank is not None)
        return [reason for reason in [*found, *map(outside_knowledge, blanks)] if reason]


def steps_of(asked: Question) -> list[Fit]:
    """All that the training rows and the test rows went through."""
    return list(dict.fromkeys(step.fit for step in (*asked.fit.rows.steps, *asked.rows.steps)))
