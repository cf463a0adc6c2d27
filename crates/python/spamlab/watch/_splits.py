"""Notes how the script divides its rows: by a splitter, or by drawing at random."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .. import _columns
from ._estimators import as_labels
from ._keys import Keyed, keyed, text_columns
from ._matching import MOST_COLUMNS
from ._observer import Call, Handling, Inside, is_called_by_splitter
from ._places import PLACES, as_it_is_now, current_variables
from ._records import Fit, Labels, Rows, Split, as_positions
from ._rows import Tracker


@dataclass
class Splits:
    tracker: Tracker

    def new(self, rows: Rows) -> Split:
        copying = tuple(self.tracker.copying)
        return Split(PLACES.here(), rows, copying, current_variables())

    def dividing(self, arrays: list[Any]) -> Split:
        self.tables_among(arrays)
        rows = self.tracker.follow(arrays[0])
        for array in arrays[1:]:
            rows = self.tracker.matched(rows, array)
        return replace(self.new(rows), labellings=labellings_among(arrays))

    def train_test_split(self, call: Call) -> Handling:
        split = self.dividing(list(call.args))
        split.arrays, split.settings = list(map(as_it_is_now, call.args)), call.kwargs
        yield (inside := Inside())
        split.add(inside.picks[-2:])
        self.tracker.splits.append(split)

    def folds(self, call: Call) -> Handling:
        if is_called_by_splitter():
            return None
        split = self.dividing([call.table, call.labels])
        self.tracker.splits.append(split)
        return map(split.add, (yield None))

    def draw(self, call: Call) -> Handling:
        tables = self.tables_among(list(call.args))
        yield (inside := Inside())
        positions = as_positions(inside.picks[-1])
        for table, rows in tables:
            drawn = replace(rows, messages=rows.messages[positions])
            self.tracker.remember(Keyed(table.keys[positions], table.width), drawn)
            if len(np.unique(positions)) < len(positions):
                self.tracker.copying.append(Fit("resample", PLACES.here(), drawn))

    def tables_among(self, arrays: list[Any]) -> list[tuple[Keyed, Rows]]:
        """Also notes any labels that stand beside them."""
        found = []
        for array in arrays:
            in_frame = text_columns(_columns.as_frame(array)) if _columns.is_frame(array) else []
            tables = in_frame or filter(None, [keyed(array)])
            found += [(table, self.tracker.find(table, array)) for table in tables]
        for labels in labellings_among(arrays):
            self.tracker.labellings += [(rows.messages, labels) for _, rows in found]
        return found


def labellings_among(arrays: list[Any]) -> list[Labels]:
    columns = list(arrays)
    for frame in map(_columns.as_frame, filter(_columns.is_frame, arrays)):
        columns += [cells for _, cells in frame.items()] if frame.shape[1] <= MOST_COLUMNS else []
    found = (labels for labels in map(as_labels, columns) if labels is not None)
    return [labels for labels in found if 2 * len(set(labels.tolist())) <= len(labels)]
