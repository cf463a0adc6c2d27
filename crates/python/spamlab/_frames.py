"""Gives a model that takes a DataFrame the caller's own rows, with the library's text in them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer

from ._arrays import is_prose
from ._blank import parts_of
from ._mail import Mail

# A text and, for a frame, the rows of its prose and of its other cells, as "#12".
Sent = tuple[str, list[str]]


def selects_columns(estimator: Any) -> bool:
    return any(isinstance(part, ColumnTransformer) for part in parts_of(estimator))


def as_texts(messages: Sequence[Sent]) -> "pd.Series[str]":
    return pd.Series([text for text, _ in messages], name="text")


class Frames:
    """All the rows of `sides`, without their labels."""

    def __init__(self, sides: Sequence[Mail]) -> None:
        tables = [pair for side in sides for pair in side.tables]
        frames: list[pd.DataFrame] = []
        for frame, table in tables:
            table.number_rows(sum(map(len, frames)))
            frames.append(frame.drop(columns=named(frame, table.label_column)))
        self.rows = pd.concat(frames, ignore_index=True)
        first = tables[0][1]
        self.text = named(self.rows, first.text_column)
        self.subject = named(self.rows, first.subject_column)
        # Such as a cleaned copy of the text, which is no more a leak than the text is.
        self.prose = [name for name, cells in self.rows.items() if is_free_text(cells)]

    def __call__(self, messages: Sequence[Sent]) -> pd.DataFrame:
        """The library may have changed a text, to take a marker out or to plant one."""
        positions = np.array([[int(row.removeprefix("#")) for row in own] for _, own in messages])
        rows, texts = self.rows.iloc[positions[:, 1]].reset_index(drop=True), as_texts(messages)
        for name in self.prose:
            rows[name] = self.rows[name].iloc[positions[:, 0]].array
        for name in self.subject:
            pieces = texts.str.partition("\n\n")
            has_subject = pieces[1] != ""
            rows[name], texts = (
                pieces[0].where(has_subject, ""),
                pieces[2].where(has_subject, texts),
            )
        for name in self.text:
            rows[name] = texts
        return rows


def is_free_text(cells: "pd.Series[Any]") -> bool:
    return is_prose(cells) and cells.astype(str).nunique() * 4 > len(cells)


def named(frame: pd.DataFrame, name: str | None) -> list[Any]:
    """The library knows a column by its name as a string."""
    return [column for column in frame.columns if str(column) == name]
