"""Notes how the script divides its rows: by a splitter, or by drawing at random."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from .. import _columns
from ._estimators import as_labels
from ._keys import Keyed, keyed, length, text_columns
from ._observer import Call, Fold, Handling, Inside, is_called_by_splitter
from ._records import Copying, Numbers, Place, Rows, Split
from ._rows import Tracker

# A wider frame holds features, and is not searched for labels.
MOST_COLUMNS = 50


class Splits:
    def __init__(self, place: Callable[[], Place], tracker: Tracker) -> None:
        self.place, self.tracker = place, tracker

    def new(self, size: int, folds: list[Fold]) -> Split:
        return Split(self.place(), size, tuple(self.tracker.copying), list(map(as_fold, folds)))

    def train_test_split(self, call: Call) -> Handling:
        self.tables_among(list(call.args))
        yield (inside := Inside())
        train, test = inside.picks[-2:]
        self.tracker.splits.append(self.new(length(call.args[0]), [(train, test)]))

    def folds(self, call: Call) -> Handling:
        if is_called_by_splitter():
            return None
        self.tables_among([call.table, call.labels])
        split = self.new(length(call.table), [])
        self.tracker.splits.append(split)

        def note(fold: Fold) -> Fold:
            split.folds.append(as_fold(fold))
            return fold

        return map(note, (yield None))

    def draw(self, call: Call) -> Handling:
        tables = self.tables_among(list(call.args))
        yield (inside := Inside())
        positions = as_positions(inside.picks[-1])
        for table, rows in tables:
            drawn = replace(rows, messages=rows.messages[positions])
            self.tracker.remember(Keyed(table.keys[positions], table.width), drawn)
            if len(np.unique(positions)) < len(positions):
                self.tracker.copying.append(Copying(self.place(), drawn))

    def tables_among(self, arrays: list[Any]) -> list[tuple[Keyed, Rows]]:
        """Also notes any labels that stand beside them."""
        tables: list[Keyed] = []
        columns = []
        for array in arrays:
            frame = _columns.as_frame(array) if _columns.is_frame(array) else None
            in_frame = [] if frame is None else text_columns(frame)
            tables += in_frame or filter(None, [keyed(array)])
            if frame is not None and len(frame.columns) <= MOST_COLUMNS:
                columns += [cells for _, cells in frame.items()]
            else:
                columns.append(array)
        found = [(table, self.tracker.find(table)) for table in tables]
        for labels in map(as_labels, columns):
            if labels is not None and 2 * len(set(labels.tolist())) <= len(labels):
                self.tracker.labellings += [(rows.messages, labels) for _, rows in found]
        return found


def as_fold(fold: Fold) -> Fold:
    return as_positions(fold[0]), as_positions(fold[1])


def as_positions(picked: Any) -> Numbers:
    array = np.array(picked)
    return np.flatnonzero(array) if array.dtype == bool else array.astype(np.intp)
