"""Reads a stream of raw mail for a peer that works as a live filter.

Each line of a stream is JSON: `id`, `label`, the `path` of the mail, and whether to `classify` it
and then whether to `learn` it.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Arrival(NamedTuple):
    id: str
    label: str
    path: str
    classify: bool
    learn: bool

    def message(self) -> dict[str, str]:
        return {"id": self.id, "label": self.label}


def arrivals(stream: Path) -> Iterator[Arrival]:
    with stream.open(encoding="utf-8") as lines:
        yield from (Arrival(**json.loads(line)) for line in lines)
