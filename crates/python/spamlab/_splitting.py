"""Splits and folds that keep each family of near copies and relatives on one side."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from numbers import Integral
from typing import Any, ClassVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import _safe_indexing, check_consistent_length, indexable

from . import _arrays, _columns, _feedback, _native, _tables
from ._seeds import seed

Rows = NDArray[np.intp]

USUAL_TEST_SHARE = 0.2


def groups(
    texts: Any, *, similarity: float | None = None, text_column: str | int | None = None
) -> Any:
    """The number of each row's family: the same for near copies, relatives and chains of them.

    Near copies share `similarity` (0.8) of their words, and relatives most of their rare word
    stems. pandas input gives a Series with the same index. Any other input gives an array.
    """
    settings = {"similarity": similarity, "text_column": text_column}
    table, rows = _tables.table(texts, "texts", settings)
    _arrays.require_texts_first(texts)
    numbers = np.array(_native.groups(table, settings) if rows else [], dtype=np.intp)
    if isinstance(texts, pd.Series | pd.DataFrame):
        return pd.Series(numbers, index=texts.index, name="group")
    return numbers


def train_test_split(
    *arrays: Any,
    test_size: float | None = None,
    train_size: float | None = None,
    random_state: Any = 0,
    shuffle: bool = True,
    stratify: Any = None,
    by: str = "similar",
    groups: Any = None,
    drop_copies: bool = False,
    similarity: float | None = None,
    text_column: str | int | None = None,
) -> list[Any]:
    """As scikit-learn's, but each family of near copies and relatives stays on one side.

    The first array holds the texts, or is a DataFrame with them, or is a matrix of numbers that
    comes with `groups=spamlab.groups(texts)`. Both sides keep the label proportions of `stratify`,
    which defaults to the labels found in the other arrays or in the DataFrame. The rows come back
    shuffled. Sizes are met as nearly as whole families allow. `drop_copies` keeps one of each
    label's near copies. See `SeparatedKFold` for the rest.
    """
    if not arrays:
        raise TypeError("give the texts to split, and usually their labels")
    require_shuffle(shuffle)
    table, rows = table_to_split(arrays[0], "texts", text_column, groups)
    for column in _arrays.single_columns(arrays[1:]):
        _columns.beside(column, "y", rows)
    check_consistent_length(*arrays)
    _arrays.require_texts_first(arrays[0], arrays[1:])
    stratify_by(table, _arrays.labels_among(arrays[1:]) if stratify is None else stratify, rows)
    settings = {
        "test_size": test_share(test_size, train_size, rows),
        "random_state": seed(random_state),
        "drop_copies": drop_copies,
        "similarity": similarity,
    }
    [(train, test)] = divide(table, rows, _columns.is_frame(arrays[0]), by, groups, settings)
    if (left_out := rows - len(train) - len(test)) and not drop_copies:
        _feedback.warn(f"{left_out} rows are on neither side: undated, or repeats of earlier mail.")
    # A model that learns in batches fails on rows that are sorted by label.
    shuffled = np.random.RandomState(settings["random_state"] % 2**32).permutation
    sides = shuffled(train), shuffled(test)
    return [_safe_indexing(array, side) for array in indexable(*arrays) for side in sides]


@dataclass(eq=False, repr=False)
class SeparatedKFold(BaseCrossValidator):  # type: ignore[misc]
    """Stratified folds that keep near copies and relatives on one side. It needs no `groups=`.

    `by` says what stays on one side: "similar" (families), "copies" (near copies alone), "sender"
    or "column:NAME" (those and near copies), "time" (each fold trains on the past), or "random"
    (nothing). Senders, columns and dates come from X, which must then be a DataFrame; `text_column`
    names its text where that is not found by itself. Any `groups=` stay on one side as well. Where
    X is a matrix of numbers, give `groups=spamlab.groups(texts)`.
    """

    __metadata_request__split: ClassVar = {"groups": True}

    n_splits: int = 5
    _: KW_ONLY
    by: str = "similar"
    similarity: float | None = None
    text_column: str | int | None = None
    shuffle: bool = True
    random_state: Any = 0

    def __post_init__(self) -> None:
        if not isinstance(self.n_splits, int | np.integer) or self.n_splits < 2:
            raise ValueError(
                f"n_splits must be a whole number of at least 2, not {self.n_splits!r}"
            )
        require_shuffle(self.shuffle)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Rows, Rows]]:
        """Each fold's training and test positions."""
        table, rows = table_to_split(X, "X", self.text_column, groups)
        _arrays.require_texts_first(X)
        stratify_by(table, _arrays.single_column(y), rows)
        settings = {
            "folds": self.n_splits,
            "random_state": seed(self.random_state),
            "similarity": self.similarity,
        }
        folds = divide(table, rows, _columns.is_frame(X), self.by, groups, settings)
        return ((np.sort(train), np.sort(test)) for train, test in folds)


def table_to_split(
    data: Any, name: str, text_column: str | int | None, groups: Any
) -> tuple[_native.Table, int]:
    """A matrix has no texts. Each row gets its group's name as one, so that a group is copies."""
    if groups is None or not _columns.is_matrix(data):
        return _tables.table(data, name, {"text_column": text_column})
    codes = pd.factorize(_columns.beside(groups, "groups", np.shape(data)[0]), sort=True)[0]
    if (codes < 0).any():
        raise ValueError("groups= has missing values. Give groups=spamlab.groups(texts)")
    return _tables.table([f"group{code}" for code in codes], name, {})


def require_shuffle(shuffle: bool) -> None:
    if not shuffle:
        raise ValueError(
            'the order of the rows plays no part. To test on later mail, use by="time"'
        )


def test_share(test_size: float | None, train_size: float | None, rows: int) -> float:
    def share(size: float) -> float:
        if not 0 < size < (rows if isinstance(size, Integral) else 1):
            raise ValueError(
                f"test_size or train_size is {size}. Give a share between 0 and 1, "
                f"or a number of rows below {rows}"
            )
        return size / rows if isinstance(size, Integral) else size

    if train_size is None:
        return USUAL_TEST_SHARE if test_size is None else share(test_size)
    if test_size is not None and not np.isclose(share(test_size) + share(train_size), 1):
        raise ValueError("test_size and train_size must add up to all of the rows. Give only one")
    return 1 - share(train_size)


def stratify_by(table: _native.Table, target: Any, rows: int) -> None:
    if target is not None:
        values = _columns.labels(target, "y", rows)
        if not _arrays.is_quantity(values):
            codes, distinct = pd.factorize(values)
            table.set_labels(_columns.label_names(distinct), codes.tolist())
            return
    if None in table.labels:
        table.set_labels(["any"], [0] * rows)


def divide(
    table: _native.Table, rows: int, is_frame: bool, by: str, groups: Any, settings: dict[str, Any]
) -> list[tuple[Rows, Rows]]:
    """Each split's train and test rows, in an order that does not depend on the input's order."""
    keys, kind = table.keys({"by": by}), by.lower()
    if kind not in ("similar", "copies", "random") and not is_frame:
        raise ValueError(
            f"by={by!r} needs more than the texts. Split the whole DataFrame; where the model "
            f"takes only text, pass cv=list(spamlab.SeparatedKFold(by={by!r}).split(mail))"
        )
    given = None if groups is None else pd.factorize(_columns.beside(groups, "groups", rows))[0]
    if given is not None:
        if kind == "random":
            raise ValueError('by="random" keeps nothing on one side, so it takes no groups=')
        if kind == "similar":
            families = _native.groups(table.copy(), {"similarity": settings["similarity"]})
            keys = list(map(str, families))
        # If no row has the value that `by` needs, `by` stays, so that the library reports it.
        if kind == "copies" or any(keys):
            codes = joined(given, pd.factorize(pd.Series(keys))[0])
            table.set_column("groups", list(map(str, codes)))
            by = "column:groups"
    made = _native.splits(table, {**settings, "by": by})
    if leaked := sum(count for _, _, count in made):
        _feedback.warn(f"Split at random, {leaked} test messages have a near copy in training.")
    sides = [(np.array(train, np.intp), np.array(test, np.intp)) for train, test, _ in made]
    if given is not None and kind == "time":
        return [(train, new_only(test, train, given)) for train, test in sides]
    return sides


def joined(first: Rows, second: Rows) -> Rows:
    """Groups rows that share a code in either array, transitively. -1 means no code."""
    rows = len(first)
    codes = np.concatenate([first, second])
    has_code = codes >= 0
    starts = np.tile(np.arange(rows), 2)[has_code]
    ends = (codes + np.repeat([rows, 2 * rows], rows))[has_code]
    links = coo_array((np.ones(len(starts)), (starts, ends)), shape=(3 * rows, 3 * rows))
    return np.asarray(connected_components(links, directed=False)[1][:rows])


def new_only(test: Rows, train: Rows, codes: Rows) -> Rows:
    """For a split by time: drops test rows whose group also appears in training."""
    new: Rows = test[(codes[test] < 0) | ~np.isin(codes[test], codes[train])]
    if len(new) == 0:
        raise ValueError('all of the later mail is in groups= that were trained on. Drop by="time"')
    return new
