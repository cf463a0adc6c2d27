"""Hands texts and data frames to the library."""

import json
from collections.abc import Mapping
from typing import Any

import pandas as pd

from . import _columns, _native


def table(data: Any, name: str, settings: Mapping[str, object]) -> tuple[_native.Table, int]:
    """Builds a table from texts or from a frame that has them, and returns it with its length."""
    if _columns.is_frame(data) and (len(data.columns) > 1 or settings.get("text_column")):
        frame = _columns.as_frame(data)
        return of_frame(frame, name, settings, needs_labels=False), len(frame)
    texts = _columns.texts(data, name)
    return _native.Table.of_texts(f"<{name}>", ids(texts.index, name), texts.tolist()), len(texts)


def text_column(data: Any, made: _native.Table) -> str | None:
    """The name of the column that `table` took the texts of `data` from, unless it is a number."""
    name = made.text_column or (str(data.columns[0]) if _columns.is_frame(data) else None)
    return None if name is None or name.isdigit() else name


def of_frame(
    frame: pd.DataFrame, name: str, settings: Mapping[str, object], *, needs_labels: bool
) -> _native.Table:
    if frame.empty:
        raise ValueError(f"{name} has no messages")
    _columns.require_text(frame, name)
    frame = frame.set_axis(list(map(str, frame.columns)), axis="columns")
    if repeated := frame.columns[frame.columns.duplicated()].tolist():
        raise ValueError(f"{name} has two columns called {repeated[0]!r}. Rename or drop one")
    places = ids(frame.index, name)
    made = _native.Table.of_rows(f"<{name}>", places, json_lines(frame), needs_labels, settings)
    for column in frame.columns.intersection([str(made.text_column), str(made.label_column)]):
        for place, value in frame[column].items():
            if isinstance(value, bytes | bytearray):
                raise _columns.not_text(value, f"{name}[{column!r}][{place!r}]")
    if made.text_column in frame.columns:
        gaps = frame[made.text_column].isna().to_numpy().nonzero()[0].tolist()
        # A row with a subject but no body still has text.
        missing = [row for row in gaps if not made.has_text(row)]
        _columns.require_present(frame.index[missing], name, "texts")
    return made


def ids(index: "pd.Index[Any]", name: str) -> list[str]:
    places = [f"{name}[{place!r}]" for place in index.tolist()]
    if index.is_unique:
        return places
    # Oversampled rows have the same index value, so the repeats are numbered.
    uses = pd.Series(places).groupby(places).cumcount() + 1
    return [one if use == 1 else f"{one}#{use}" for one, use in zip(places, uses, strict=True)]


def json_lines(frame: pd.DataFrame) -> bytes:
    """Not `to_json`, which rounds numbers and refuses some of the dates that real mail has."""
    names = frame.columns.tolist()
    cells = [frame[name].astype(object).where(frame[name].notna(), None).tolist() for name in names]
    encode = json.JSONEncoder(default=str).encode
    rows = (encode(dict(zip(names, row, strict=True))) for row in zip(*cells, strict=True))
    return "\n".join(rows).encode()
