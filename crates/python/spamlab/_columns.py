"""Checks the caller's lists, arrays and series, and names their labels."""

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from . import _native

NOT_NUMBERS = (
    "spamlab compares the messages' own words, so give it the texts, and put the vectorizer in a "
    "Pipeline with the model. To split a matrix, add groups=spamlab.groups(texts)"
)
AS_STR = "Turn it into a str first: bytes with decode(), and a list of words with ' '.join()"
AS_FRAME = (
    "Give the texts alone, as data['text'], or a DataFrame: a Hugging Face Dataset has to_pandas()"
)


def is_frame(data: Any) -> bool:
    return hasattr(data, "columns") and hasattr(data, "to_dict")


def is_matrix(data: Any) -> bool:
    """Whether `data` is rows of numbers, such as a vectorizer gives."""
    if is_frame(data):
        return all(map(pd.api.types.is_numeric_dtype, as_frame(data).dtypes))
    if isinstance(data, list | tuple):
        return len(data) > 0 and is_matrix(np.asarray(data[:1]))
    return issparse(data) or (np.ndim(data) > 1 and np.asarray(data).dtype.kind in "biuf")


def as_frame(data: Any) -> pd.DataFrame:
    """Converts a pandas or polars frame. Going through lists avoids needing pyarrow."""
    return data if isinstance(data, pd.DataFrame) else pd.DataFrame(data.to_dict(as_series=False))


def column(data: Any, name: str) -> "pd.Series[Any]":
    """A Series with one value per message, and the caller's index if there is one."""
    if isinstance(data, pd.Series):
        return data
    if issparse(data):
        raise TypeError(f"{name} is a matrix of numbers. {NOT_NUMBERS}")
    frame = as_frame(data) if is_frame(data) else None
    if frame is None:
        # A Hugging Face Dataset has `column_names`, and its items are whole records.
        has_records = isinstance(data, Mapping) or hasattr(data, "column_names")
        is_whole = has_records or isinstance(data, str | bytes | set)
        if is_whole or not (isinstance(data, Iterable) or hasattr(data, "__array__")):
            raise TypeError(
                f"{name} is one {type(data).__name__}, not a list, an array or a Series with an "
                "item for each message" + f". {AS_FRAME}" * has_records
            )
        values = np.asarray(data) if hasattr(data, "__array__") else list(data)
        if len(values) == 0 or np.ndim(values[0]) == 0:
            return pd.Series(values, dtype=None if isinstance(values, np.ndarray) else object)
        frame = pd.DataFrame(values)
    if frame.shape[1] == 1:
        return frame.iloc[:, 0]
    require_text(frame, name)
    raise TypeError(f"{name} has {frame.shape[1]} columns. Give one value for each message")


def require_text(frame: pd.DataFrame, name: str) -> None:
    if len(frame) and is_matrix(frame):
        raise TypeError(f"{name} is a matrix of numbers. {NOT_NUMBERS}")


def texts(data: Any, name: str) -> "pd.Series[Any]":
    series = column(data, name)
    require_present(series.index[series.isna()], name, "texts")
    for place, value in series.items():
        if not isinstance(value, str):
            raise not_text(value, f"{name}[{place!r}]")
    return series


def not_text(value: Any, place: str) -> TypeError:
    if isinstance(value, Real):
        advice = NOT_NUMBERS
    else:
        # str() of a whole record would put its label in the text.
        advice = AS_FRAME if isinstance(value, Mapping) else AS_STR
    return TypeError(f"{place} is {type(value).__name__}, not text. {advice}")


def require_present(missing: "pd.Index[Any]", name: str, kind: str) -> None:
    if len(missing):
        raise ValueError(
            f"{name} has missing {kind} ({len(missing)}, the first at {missing.tolist()[0]!r}). "
            "Leave those rows out with dropna(), or fill them in with fillna()"
        )


def beside(data: Any, name: str, rows: int) -> "pd.Series[Any]":
    """A column that must be as long as the texts."""
    series = column(data, name)
    if len(series) != rows:
        raise ValueError(
            f"there are {rows} texts, but {name} has {len(series)} values. Give one for each text"
        )
    return series


def labels(data: Any, name: str, rows: int) -> "pd.Series[Any]":
    series = beside(data, name, rows)
    require_present(series.index[series.isna()], name, "labels")
    return series.infer_objects()


def label_names(values: Iterable[Any]) -> list[str]:
    """Normalises labels as the command does, so that both find the same positive label."""

    def written(value: Any) -> str:
        is_whole = isinstance(value, float | np.floating) and float(value).is_integer()
        return str(int(value) if is_whole else value)

    return _native.label_names([written(value) for value in values])


def label_name(label: Any) -> str | None:
    return None if label is None else label_names([label])[0]
