"""Knows rows by the labels that stand beside them, where their content says nothing.

Features that are made by hand or by another library cannot be traced to texts. But they are passed
around with their labels, and a long list of labels in one order belongs to one list of messages.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from ._estimators import as_labels
from ._keys import most_text, text_columns
from ._records import FEW_ROWS, Labels, Side, Split, Variables

# A wider frame holds features, and is not searched for labels.
MOST_COLUMNS = 50


def are_same(first: Labels | None, second: Labels) -> bool:
    """The same labels in the same order, under any names. A short list could agree by luck."""
    if first is None or len(second) < FEW_ROWS:
        return False
    codes = pd.factorize(second)[0]
    return bool(codes.any() and np.array_equal(pd.factorize(first)[0], codes))


def sides_of_length(splits: list[Split], rows: int) -> Iterator[Side]:
    """The latest is first."""
    for split in reversed(splits):
        for fold, is_test in product(reversed(range(len(split.folds))), (True, False)):
            if len(split.folds[fold][is_test]) == rows:
                yield Side(split, fold, is_test)


def side_with(labels: Labels, splits: list[Split]) -> Side | None:
    for side in sides_of_length(splits, len(labels)):
        if any(are_same(known[side.positions], labels) for known in side.split.labellings):
            return side
    return None


def texts_with(labels: Labels, index: Any, variables: Variables) -> list[str] | None:
    """From a frame that has these labels: at its start, at its end, or at the labels' `index`."""
    for frame in reversed(variables.values()):
        if not isinstance(frame, pd.DataFrame) or len(frame.columns) > MOST_COLUMNS:
            continue
        parts = [frame.head(len(labels)), frame.tail(len(labels))]
        if isinstance(index, pd.Index) and frame.index.is_unique:
            parts.append(frame.reindex(index))
        for part in parts:
            has_labels = any(are_same(as_labels(cells), labels) for _, cells in part.items())
            if has_labels and (column := most_text(text_columns(part))):
                return column.texts
    return None
