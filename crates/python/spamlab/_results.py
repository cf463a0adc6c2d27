"""Results that print as in the terminal and draw themselves in a notebook."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any

import pandas as pd

from . import _native
from ._mail import Mail

ROW_COLUMNS = ["id", "label", "group", "side", "leaked", "nearest", "similarity", "doubt"]
PAIR_COLUMNS = ["first", "second", "first_label", "second_label", "similarity", "across_split"]


class Result:
    """Each key of `to_dict()` is an attribute too."""

    def __init__(self, shown: _native._Shown) -> None:
        self._json, self._text, self._html = shown

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return dict(json.loads(self._json))

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in (data := self.to_dict()):
            raise AttributeError(f"{type(self).__name__} has no {key!r}. See to_dict()")
        return data[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.to_dict()]

    def __repr__(self) -> str:
        return self._text.rstrip("\n")

    def _repr_html_(self) -> str:
        return self._html


class Evaluation(Result):
    """A report. `predictions` has the verdict on each message that was tested."""

    def __init__(self, shown: _native._Shown, outcome: _native.Outcome, sides: list[Mail]) -> None:
        super().__init__(shown)
        rows, index = outcome.positions(), sides[-1].index
        predictions = table_of(outcome, "predictions", sides)
        self.predictions = predictions.set_axis(rows if index is None else index[rows])


class Audit(Result):
    """What an audit found."""

    def __init__(self, shown: _native._Shown, outcome: _native.Outcome, sides: list[Mail]) -> None:
        super().__init__(shown)
        self._outcome, self._sides = outcome, sides

    @cached_property
    def rows(self) -> pd.DataFrame:
        """Each message's group and, across a split, its side and whether it leaked."""
        rows = table_of(self._outcome, "rows", self._sides).filter(ROW_COLUMNS)
        indexes = [side.index for side in self._sides if side.index is not None]
        if len(indexes) < len(self._sides):
            return rows
        own = indexes[0].append(indexes[1:])[self._outcome.positions()]
        # Oversampled rows repeat their index, and pandas cannot line a mask up with such a one.
        return rows.set_axis(own) if own.is_unique else rows

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """Every pair of near copies."""
        return table_of(self._outcome, "pairs", self._sides).reindex(columns=PAIR_COLUMNS)

    def __getstate__(self) -> dict[str, Any]:
        """Builds the tables before pickling, because the mail that they need is not pickled."""
        made = {"rows": self.rows, "pairs": self.pairs}
        return made | {key: vars(self)[key] for key in ("_json", "_text", "_html")}


def own_labels(sides: list[Mail]) -> dict[str, Any]:
    """Maps each normalised label name to the caller's original label."""
    return {name: value for side in reversed(sides) for name, value in side.labels.items()}


def table_of(outcome: _native.Outcome, name: str, sides: list[Mail]) -> pd.DataFrame:
    """One of the outcome's tables, with the caller's own labels."""
    table = pd.DataFrame(map(json.loads, outcome.table(name).splitlines()))
    own = own_labels(sides)
    for column in table.columns.intersection(["label", "predicted", "first_label", "second_label"]):
        table[column] = [own.get(name, name) for name in table[column]]
    return table
