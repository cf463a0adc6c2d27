"""Has the library find the copies and relatives across a score's split, and report on verdicts."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np

from .. import _columns, _native
from ._records import Flags, Labels, Numbers, Rows
from ._rows import Tracker
from ._scores import Score, known_labels

NO_LABEL = "unknown"
# With the keys of the command's JSON.
Report: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Answers:
    """Some test messages, with their true labels and a model's verdicts, by name."""

    messages: Numbers
    labels: Labels
    verdicts: Labels

    @staticmethod
    def of(folds: Iterable[tuple[Numbers, Labels, Labels]]) -> "Answers":
        messages, labels, verdicts = map(np.concatenate, zip(*folds, strict=True))
        return Answers(messages, np.array(names(labels)), np.array(names(verdicts)))

    @property
    def are_right(self) -> Flags:
        return np.asarray(self.labels == self.verdicts)

    def only(self, kept: Flags) -> "Answers":
        return Answers(self.messages[kept], self.labels[kept], self.verdicts[kept])


class Claim:
    """`seen` are the rows that the model learned from, beside those that it was fitted on."""

    def __init__(self, score: Score, seen: list[Rows], tracker: Tracker) -> None:
        self.score = score
        self.folds = [
            (
                np.concatenate([rows.messages for rows in (asked.fit.rows, *seen)]),
                asked.rows.messages,
            )
            for asked in score
        ]
        everything = np.unique(np.concatenate([side for fold in self.folds for side in fold]))
        # The messages whose text is known. The library numbers them from 0.
        self.known = tracker.real(everything)
        self.row_of = {message: row for row, message in enumerate(self.known.tolist())}
        labels = known_labels(everything, score, score[0].fit, tracker)
        self.tested = tested(
            tuple(tracker.texts_of(self.row_of)),
            tuple(labels.get(message, NO_LABEL) for message in self.row_of),
            tuple((self.rows(train), self.rows(test)) for train, test in self.folds),
        )
        # For each test row of all the folds: whether it, or a near copy, is in training.
        self.leaked: Flags = np.concatenate(
            [
                np.isin(test, train) | np.isin(test, self.known[self.tested.copies(fold)])
                for fold, (train, test) in enumerate(self.folds)
            ]
        )

    def rows(self, messages: Numbers) -> frozenset[int]:
        return frozenset(self.row_of[one] for one in messages.tolist() if one in self.row_of)

    def originals(self, fold: int) -> set[int]:
        """The training messages of which a test message is a near copy."""
        return set(self.known[self.tested.originals(fold)].tolist())

    @cached_property
    def family_of(self) -> dict[int, int]:
        return dict(zip(self.row_of, self.tested.families(), strict=True))

    def families(self, messages: Numbers) -> Numbers:
        """A message whose text is unknown is a family by itself."""
        return np.array([self.family_of.get(one, -1 - one) for one in messages.tolist()], np.intp)

    def have_relatives(self, messages: Numbers, among: Numbers) -> Flags:
        return np.isin(self.families(messages), self.families(among))

    @cached_property
    def related(self) -> Flags:
        """For each test row of all the folds: whether its family is in training."""
        return np.concatenate([self.have_relatives(test, train) for train, test in self.folds])

    @cached_property
    def markers(self) -> Any:
        return json.loads(self.tested.markers())

    @cached_property
    def answers(self) -> Answers | None:
        """The script's own. `None` unless every verdict and true label was seen."""
        folds = []
        for asked in self.score:
            if asked.labels is None or asked.verdicts is None:
                return None
            folds.append((asked.rows.messages, asked.labels, asked.verdicts))
        answers = Answers.of(folds)
        is_whole = len(answers.verdicts) == len(answers.labels)
        return answers if is_whole and np.isin(answers.verdicts, answers.labels).any() else None

    def report(self, answers: Answers, leaked: Flags | None = None) -> Report:
        """With `leaked`, which says that of each answer, it has a standing and risks too."""
        rows = [self.row_of.get(message) for message in answers.messages.tolist()]
        pairs = list(zip(answers.labels.tolist(), answers.verdicts.tolist(), strict=True))
        marks = None if leaked is None else leaked.tolist()
        return dict(json.loads(self.tested.report(rows, pairs, marks)))


def names(labels: Labels) -> list[str]:
    return _columns.label_names(
        int(one) if isinstance(one, bool) else one for one in labels.tolist()
    )


@lru_cache(maxsize=2)
def tested(
    texts: tuple[str, ...],
    labels: tuple[Any, ...],
    folds: tuple[tuple[frozenset[int], frozenset[int]], ...],
) -> _native.Tested:
    """Kept, since scripts often try many models on one split."""
    mail = _native.Table.of_texts("<mail>", list(map(str, range(len(texts)))), list(texts))
    mail.set_labels(names(np.array(labels, dtype=object)), list(range(len(texts))))
    return _native.Tested(mail if texts else None, folds)
