"""Labelled mail from paths and data frames."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np
import pandas as pd

from . import _columns, _native, _tables

if TYPE_CHECKING:
    from typing_extensions import Unpack

FIRST_COLUMNS = ["id", "label", "text", "sender", "date"]


class Reading(TypedDict, total=False):
    """How to read mail. Each is the command's flag of that name."""

    text_column: str | int | None
    label_column: str | int | None
    encoding: str | None
    headers: bool
    drop_header: str | Sequence[str] | None
    keep_header: str | Sequence[str] | None
    remove: str | Sequence[str] | None


def checked(reading: Reading) -> dict[str, object]:
    if unknown := sorted(set(reading) - set(Reading.__annotations__)):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    return dict(reading)


class Mail:
    """The sources for the library to read, plus the caller's labels and index for the results."""

    def __init__(
        self, mail: Any, name: str, reading: Mapping[str, object], *, needs_labels: bool = True
    ) -> None:
        self.sources: list[_native._Given] = []
        self.tables: list[tuple[pd.DataFrame, _native.Table]] = []
        self.labels: dict[str, Any] = {}
        # `None` unless all of it is frames.
        self.index: pd.Index[Any] | None = None
        if isinstance(mail, Mapping):
            self.sources += [
                (_columns.label_names([label])[0], path(one, f"{name}[{label!r}]"))
                for label, paths in mail.items()
                for one in (paths if isinstance(paths, list | tuple) else [paths])
            ]
            self.labels = dict(zip(_columns.label_names(mail), mail, strict=True))
            return
        is_several = isinstance(mail, list | tuple)
        for number, part in enumerate(mail if is_several else [mail]):
            own_name = f"{name}[{number}]" if is_several else name
            if not _columns.is_frame(part):
                self.sources.append(path(part, own_name))
                continue
            frame = _columns.as_frame(part)
            table = _tables.of_frame(frame, own_name, reading, needs_labels=needs_labels)
            self.sources.append(table)
            self.tables.append((frame, table))
            values = frame.rename(columns=str).get(table.label_column, ())
            for label, value in zip(table.labels, values, strict=False):
                self.labels.setdefault(label or "", value)
        indexes = [frame.index for frame, _ in self.tables]
        if indexes and len(indexes) == len(self.sources):
            self.index = indexes[0].append(indexes[1:])


def path(value: Any, name: str) -> str:
    if isinstance(value, os.PathLike) or (isinstance(value, str) and "\n" not in value):
        return os.path.expanduser(value)  # noqa: PTH111 (Path would also tidy the text)
    raise TypeError(
        f"{name} is neither a DataFrame nor a path. Put texts and labels together with "
        'pandas.DataFrame({"text": texts, "label": labels}). A Hugging Face Dataset has to_pandas()'
    )


def read(mail: Any, *, labelled: bool = True, **reading: Unpack[Reading]) -> pd.DataFrame:
    """Reads any mail that the command reads, as a DataFrame in the order of the input.

    `mail` is a path, "builtin", a DataFrame, a list of those, or {label: path}. The columns are
    id, label, text, sender and date, and then any others. Frames keep their index and labels. With
    `labelled=False` messages need no label. The other keywords are the command's reading flags.
    """
    settings = checked(reading)
    given = Mail(mail, "mail", settings, needs_labels=labelled)
    lines = _native.read(given.sources, labelled, settings).splitlines()
    frame = pd.DataFrame(map(json.loads, lines), index=given.index)
    frame = frame.reindex(columns=list(dict.fromkeys([*FIRST_COLUMNS, *frame.columns])))
    frame["label"] = [given.labels.get(name, name) for name in frame["label"]]
    # In seconds, since spam is sometimes dated in a century that nanoseconds cannot reach.
    dates = [date.removesuffix("Z") if isinstance(date, str) else "NaT" for date in frame["date"]]
    frame["date"] = pd.DatetimeIndex(np.array(dates, dtype="datetime64[s]"), tz="UTC")
    return frame
