"""Knows a row by its content: a hash of its text, or of its non-zero numbers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

from .. import _arrays, _columns

# A dense matrix is hashed this many cells at a time, so that no copy of it is made.
CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Keyed:
    """A table as a script passed it."""

    keys: NDArray[np.int64]
    # The number of features, or 0 for texts.
    width: int = 0
    texts: list[str] | None = None
    # Where the texts are one column of a frame.
    frame: pd.DataFrame | None = None
    column: Any = None


def length(data: Any) -> int:
    """0 for a generator, which counting would use up."""
    shape = getattr(data, "shape", None)
    return int(shape[0]) if shape else len(data) if isinstance(data, list | tuple) else 0


def keyed(data: Any) -> Keyed | None:
    """`None` unless `data` is texts, a frame with texts, or a matrix of numbers."""
    if length(data) == 0:
        return None
    if _columns.is_matrix(data):
        cells = data if issparse(data) else np.asarray(data)
        return Keyed(keys_of(cells), cells.shape[1]) if cells.ndim == 2 else None
    if _columns.is_frame(data):
        return most_text(text_columns(_columns.as_frame(data)))
    shape = getattr(data, "shape", ())
    if len(shape) > 1:
        return most_text(text_columns(pd.DataFrame(data))) if shape[1:] == (1,) else None
    return of_texts(data.tolist() if hasattr(data, "tolist") else list(data))


def text_columns(frame: pd.DataFrame) -> list[Keyed]:
    """Names and other short values repeat without being copies, so only prose counts."""
    return [
        replace(texts, frame=frame, column=name)
        for name, cells in frame.select_dtypes(exclude="number").items()
        if _arrays.is_prose(cells) and (texts := of_texts(cells.tolist()))
    ]


def most_text(tables: list[Keyed]) -> Keyed | None:
    return max(tables, key=lambda table: sum(map(len, table.texts or ())), default=None)


def of_texts(values: list[Any]) -> Keyed | None:
    if not all(isinstance(value, str) for value in values):
        return None
    if all(map(_arrays.is_file_name, values[: _arrays.SAMPLE])):
        return None
    return Keyed(np.fromiter(map(hash, values), np.int64, len(values)), 0, values)


@lru_cache(maxsize=8)
def multipliers(width: int) -> NDArray[np.uint64]:
    """From a generator of our own, so that the script's random numbers stay as they were."""
    return np.random.default_rng(0).integers(2**64, size=width, dtype=np.uint64) | np.uint64(1)


def bits(values: NDArray[Any]) -> NDArray[np.uint32]:
    """In single precision, so that a row keeps its key under `astype`. Adding 0 turns -0 into 0."""
    with np.errstate(all="ignore"):
        singles = np.add(values, 0, dtype=np.float32, casting="unsafe", order="C")
    return np.asarray(singles).view(np.uint32)


def keys_of(matrix: Any) -> NDArray[np.int64]:
    """Each row's bits times the multipliers, so that a row has one key, sparse or dense."""
    parts: Iterable[Any]
    if issparse(matrix):
        rows = matrix.tocsr()
        parts = [csr_array((bits(rows.data), rows.indices, rows.indptr), rows.shape)]
    else:
        parts = map(bits, np.array_split(matrix, 1 + matrix.size // CELLS_AT_ONCE))
    return np.concatenate([part @ multipliers(matrix.shape[1]) for part in parts]).view(np.int64)
