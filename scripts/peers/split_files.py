"""Reads the files of a spamlab split, and prints predictions for `spamlab score`."""

import json
from collections.abc import Iterable
from pathlib import Path

Message = dict[str, str]


def read_messages(path: Path) -> list[Message]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def print_predictions(test: list[Message], scores: Iterable[float], cutoff: float) -> None:
    for message, score in zip(test, scores, strict=True):
        verdict = {"predicted": "spam" if score > cutoff else "ham", "score": score}
        print(json.dumps({"id": message["id"], "label": message["label"], **verdict}))
