"""Gathers the questions into scores: one for each model and set of rows, with folds together."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from ._records import FEW_ROWS, Fit, Labels, Numbers, Question, by_message
from ._rows import UNKNOWN, Tracker

# The folds of one cross-validation, or else a single question.
Score: TypeAlias = list[Question]


def scores_of(questions: list[Question]) -> list[Score]:
    scores: dict[Hashable, Score] = {}
    # One line may score several models of one class on each fold.
    turns: Counter[Hashable] = Counter()
    for asked in without_repeats(questions):
        key: Hashable = asked
        if (side := asked.rows.side) and len(side.split.folds) > 1:
            call = (asked.place, asked.fit.name)
            turns[call, side] += 1
            key = (call, side.split, side.is_test, turns[call, side])
        scores.setdefault(key, []).append(asked)
    # A few rows without labels are only examples.
    return [
        one for one in scores.values() if one[0].labels is not None or not 0 < size(one) < FEW_ROWS
    ]


def without_repeats(questions: list[Question]) -> list[Question]:
    """`predict`, `predict_proba` and `score` on the same rows are one question."""
    merged: dict[Hashable, Question] = {}
    for asked in questions:
        first = merged.setdefault((asked.fit, asked.rows.messages.tobytes()), asked)
        if asked.verdicts is not None and (first.verdicts is None or first.is_implied):
            first.verdicts, first.is_implied = asked.verdicts, asked.is_implied
            first.has_own_threshold = asked.has_own_threshold
        if first.labels is None:
            first.labels, first.rows = asked.labels, asked.rows
    return list(merged.values())


def size(score: Score) -> int:
    return sum(len(asked.rows) for asked in score)


def completed(score: Score, tracker: Tracker) -> Score:
    """With the labels and the training rows that can be worked out."""
    trained = (replace(asked, fit=with_training_rows(asked, tracker)) for asked in score)
    return [replace(asked, labels=true_labels(asked, tracker)) for asked in trained]


def with_training_rows(asked: Question, tracker: Tracker) -> Fit:
    """Where those are unknown, the split is judged as if the model had its training side."""
    sides = [side.opposite for side in asked.rows.sides if side.is_test]
    if not sides or any(isinstance(text, str) for text in tracker.texts_of(asked.fit.rows)):
        return asked.fit
    side = max(sides, key=lambda side: len(side.positions))
    fewest = min(side.split.labellings, key=lambda labels: len(set(labels.tolist())), default=None)
    labels = None if fewest is None else fewest[side.positions]
    return replace(
        asked.fit, rows=side.rows, labels=labels, blank=None, doubt=asked.fit.doubt or UNKNOWN
    )


def true_labels(asked: Question, tracker: Tracker) -> Labels | None:
    if asked.labels is not None and len(asked.labels) == len(asked.rows):
        return asked.labels
    known = tracker.labels_of(asked.rows.messages, asked.fit)
    if not asked.rows or not known.keys() >= set(asked.rows):
        return None
    return np.array([known[message] for message in asked.rows], dtype=object)


def known_labels(messages: Numbers, score: Score, fit: Fit, tracker: Tracker) -> dict[int, Any]:
    """Those that agree with `fit`'s, and those that the score was measured against."""
    labels = tracker.labels_of(messages, fit)
    for asked in score:
        if asked.labels is not None:
            labels |= by_message(asked.rows.messages, asked.labels)
    return labels
