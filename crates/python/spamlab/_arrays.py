"""Finds the texts and the labels among arrays that scikit-learn would accept in any order."""

import os
import re
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from . import _columns, _native

Column: TypeAlias = "pd.Series[Any]"

# The library's limit. A target with more values is treated as continuous, and is not stratified.
MOST_LABELS = 1000
FILE_NAME = re.compile(r"[^\n]*\.(txt|eml|emlx|msg|mbox)", re.IGNORECASE)
SAMPLE = 200


def single_column(array: Any) -> "Column | None":
    """The array as one column: class numbers if it is one-hot, `None` if it is otherwise wider."""
    if array is None or issparse(array):
        return None
    shape = getattr(array, "shape", None) or (len(array), *np.shape(next(iter(array), 0)))
    if tuple(shape[1:]) in ((), (1,)):
        return _columns.column(array, "y")
    cells = np.asarray(array if hasattr(array, "shape") else [])
    is_one_hot = (
        cells.ndim == 2
        and cells.dtype.kind in "biuf"
        and (np.isin(cells, (0, 1)).all() and (cells.sum(axis=1) == 1).all())
    )
    return pd.Series(cells.argmax(axis=1)) if is_one_hot else None


def single_columns(arrays: Sequence[Any]) -> list[Column]:
    return [column for column in map(single_column, arrays) if column is not None]


def is_quantity(values: Column) -> bool:
    values = values.dropna().infer_objects()
    has_fractions = pd.api.types.is_float_dtype(values) and not (values % 1 == 0).all()
    return bool(has_fractions) or values.nunique() > MOST_LABELS


def labels_among(arrays: Sequence[Any]) -> "Column | None":
    """The array with few distinct values. If several qualify, the one with a positive label."""
    columns = single_columns(arrays)
    fits = [
        one for one in columns if not is_quantity(one) and one.nunique() <= max(2, len(one) // 2)
    ]
    # Arrays that group the rows identically, such as 0/1 and ham/spam, count as one.
    distinct = list({pd.factorize(one)[0].tobytes(): one for one in reversed(fits)}.values())
    if len(distinct) > 1:
        distinct = [
            one for one in distinct if _native.has_positive(_columns.label_names(one.unique()))
        ]
        if len(distinct) != 1:
            raise ValueError("several of the arrays could be the labels. Name them with stratify=")
    return distinct[0] if distinct else None


def require_texts_first(first: Any, others: Sequence[Any] = ()) -> None:
    """Rejects labels, ids or file names given as texts, since no copies would be found in them."""
    if _columns.is_matrix(first) or (_columns.is_frame(first) and len(first.columns) > 1):
        return
    texts = _columns.column(first, "texts")
    for other in single_columns(others):
        few, many = texts.nunique(), other.nunique()
        is_labels = few <= MOST_LABELS and few * 10 < many
        if is_labels or (many * 2 > few and is_prose(other) and not is_prose(texts)):
            raise ValueError("a later array looks more like the texts. Give the texts first")
    if len(texts) and all(map(is_file_name, texts.iloc[:SAMPLE])):
        raise ValueError(
            f"the texts are the names of files, such as {texts.iloc[0]!r}. Give what is in the "
            "files, or read their folder with spamlab.read"
        )


def is_prose(values: Column) -> bool:
    def has_words(value: Any) -> bool:
        if not isinstance(value, str) or is_file_name(value):
            return False
        # Chinese and Japanese have no spaces between their words.
        return value.count(" ") >= 2 or (len(value) > 8 and not value.isascii())

    return bool(np.mean([has_words(value) for value in values.iloc[:SAMPLE]]) > 0.5)


def is_file_name(text: str) -> bool:
    # Path.is_file raises for a text that is too long to be a name.
    is_path = "/" in text and os.path.isfile(text)  # noqa: PTH113
    has_folder = "/" in text or "\\" in text
    is_short = text.count(" ") < (8 if has_folder else 3)
    return is_path or (is_short and FILE_NAME.fullmatch(text) is not None)
