"""Has the library find the copies across a score's split, and report on its predictions."""

import json
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _columns, _native
from ._records import Labels, Numbers, Rows
from ._rows import Tracker
from ._scores import Score

NO_LABEL = "unknown"


class Claim:
    """`seen` has, for each fold, the rows that its model learned from."""

    def __init__(self, score: Score, seen: list[list[Rows]], tracker: Tracker) -> None:
        self.score = score
        trained = [np.concatenate([rows.messages for rows in own]) for own in seen]
        sides = [(train, asked.rows.messages) for train, asked in zip(trained, score, strict=True)]
        everything = np.unique(np.concatenate([side for pair in sides for side in pair]))
        known = [one for one in everything.tolist() if isinstance(tracker.texts[one], str)]
        self.row_of = {message: row for row, message in enumerate(known)}
        labels = tracker.labels_of(everything, score[0].fit)
        for asked in score:
            if asked.labels is not None:
                labels.update(zip(asked.rows.messages.tolist(), asked.labels.tolist(), strict=True))
        self.tested = tested(
            tuple(str(tracker.texts[message]) for message in known),
            tuple(labels.get(message, NO_LABEL) for message in known),
            tuple((self.rows(train), self.rows(test)) for train, test in sides),
        )
        # For each fold and test row: whether it, or a near copy, is in training.
        self.leaked: list[NDArray[np.bool_]] = [
            np.isin(test, train) | np.isin(test, [known[row] for row in copies])
            for (train, test), copies in zip(sides, self.tested.copies(), strict=True)
        ]

    def rows(self, messages: Numbers) -> tuple[int, ...]:
        return tuple(self.row_of[one] for one in messages.tolist() if one in self.row_of)

    def report(self) -> dict[str, Any] | None:
        """`None` unless every verdict and true label was seen."""
        rows: list[int | None] = []
        pairs: list[tuple[str, str]] = []
        for asked, leaked in zip(self.score, self.leaked, strict=True):
            if asked.labels is None or asked.verdicts is None or len(asked.verdicts) != len(leaked):
                return None
            labels, verdicts = names(asked.labels), names(asked.verdicts)
            if set(labels).isdisjoint(verdicts):
                return None
            rows += map(self.row_of.get, asked.rows.messages.tolist())
            pairs += zip(labels, verdicts, strict=True)
        return dict(
            json.loads(self.tested.report(rows, pairs, np.concatenate(self.leaked).tolist()))
        )


def names(labels: Labels) -> list[str]:
    return _columns.label_names(
        int(one) if isinstance(one, bool) else one for one in labels.tolist()
    )


@lru_cache(maxsize=2)
def tested(
    texts: tuple[str, ...],
    labels: tuple[Any, ...],
    folds: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...],
) -> _native.Tested:
    """Kept, since scripts often try many models on one split."""
    mail = _native.Table.of_texts("<mail>", list(map(str, range(len(texts)))), list(texts))
    mail.set_labels(names(np.array(labels, dtype=object)), list(range(len(texts))))
    sides = [(set(train), set(test)) for train, test in folds]
    return _native.Tested(mail if texts else None, sides)
