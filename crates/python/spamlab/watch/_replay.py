"""Runs a score's steps again, on any of its messages and with any of them after the split."""

import io
import random
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import clone
from sklearn.utils import _safe_indexing

from ._estimators import trusted_tags
from ._judge import Judgement
from ._records import Fit, Labels, Numbers, Reason
from ._scores import known_labels


@dataclass(frozen=True)
class Plan:
    """How to run the steps."""

    model: Fit
    train: Numbers
    test: Numbers
    steps: Sequence[Fit]
    # These are fitted on all the mail, as they were in the script.
    early: Collection[Fit] = ()
    # These are fitted afresh on the test mail, as they were in the script.
    again: Collection[Fit] = ()
    # In place of some messages' own.
    texts: dict[int, str] = field(default_factory=dict)
    # Rows are made dense just where the script did so. Sparse rows are quicker, and may round
    # differently.
    is_exact: bool = False


class Replay:
    def __init__(self, judged: Judgement) -> None:
        self.judged, self.tracker = judged, judged.tracker
        everything = self.tracker.real(np.arange(len(self.tracker.texts)))
        self.label_of = known_labels(everything, judged.score, judged.fit, self.tracker)

    def obstacle(self) -> Reason | None:
        if missing := [fit.name for fit in self.judged.fit.with_steps if fit.blank is None]:
            return Reason(f"spamlab cannot train {missing[0]} again.")
        if not len(self.usable(self.judged.asked.rows.messages)):
            return Reason("The labels of the test messages were not seen.")
        return None

    def usable(self, messages: Numbers) -> Numbers:
        """Those that are real mail with a known label."""
        real = self.tracker.real(messages)
        return np.array([one for one in real.tolist() if one in self.label_of], np.intp)

    def labels(self, messages: Numbers) -> Labels:
        return np.array([self.label_of[message] for message in messages.tolist()])

    def run(self, plan: Plan) -> tuple[Numbers, Labels, Labels]:
        """The test messages, their labels, and the verdicts of a new copy of the model."""
        steps = [step for step in plan.steps if not step.is_resampler]
        pool, first = self.pool(plan), [*steps, plan.model][0]
        train, test = np.searchsorted(pool, plan.train), np.searchsorted(pool, plan.test)
        rows, labels = self.inputs(pool, first, plan), self.labels(pool)

        last_early = max((place + 1 for place, s in enumerate(steps) if s in plan.early), default=0)
        for step in steps[:last_early]:
            rows, transformer = as_taken(rows, step, plan), clone(step.blank, safe=False)
            if step in plan.early:
                rows = transformer.fit_transform(rows, labels)
            else:
                rows = transformer.fit(picked(rows, train), labels[train]).transform(rows)

        train_rows, test_rows, labels = picked(rows, train), picked(rows, test), labels[train]
        for step in (step for step in plan.steps if step not in steps[:last_early]):
            train_rows, estimator = as_taken(train_rows, step, plan), clone(step.blank, safe=False)
            if not step.is_resampler:
                train_rows = estimator.fit_transform(train_rows, labels)
                transform = estimator.fit_transform if step in plan.again else estimator.transform
                test_rows = transform(as_taken(test_rows, step, plan))
            elif step.took_text:
                picks, labels = estimator.fit_resample(np.arange(len(labels))[:, None], labels)
                train_rows = picked(train_rows, picks.ravel())
            else:
                train_rows, labels = estimator.fit_resample(train_rows, labels)
        model = clone(plan.model.blank, safe=False)
        model.fit(as_taken(train_rows, plan.model, plan), labels)
        verdicts = np.ravel(model.predict(as_taken(test_rows, plan.model, plan)))
        return plan.test, self.labels(plan.test), verdicts

    def pool(self, plan: Plan) -> Numbers:
        """Both sides, and any other mail that the early steps saw."""
        sides = np.union1d(plan.train, plan.test)
        texts = set(self.tracker.texts_of(sides))
        seen = (self.usable(step.rows.messages).tolist() for step in plan.early)
        others = [one for rows in seen for one in rows if self.tracker.texts[one] not in texts]
        return np.union1d(sides, others).astype(np.intp)

    def inputs(self, messages: Numbers, first: Fit, plan: Plan) -> Any:
        """As the `first` step took them."""
        if self.judged.has_own_features:
            return self.tracker.features_of(messages)
        numbers = messages.tolist()
        texts = pd.Series([plan.texts.get(one, self.tracker.texts[one]) for one in numbers])
        if found := first.took_frame and self.tracker.frame_of(numbers):
            frame = found[0].reset_index(drop=True)
            frame[found[1]] = texts
            return frame
        return texts


def picked(rows: Any, positions: Numbers) -> Any:
    part = _safe_indexing(rows.tocsr() if issparse(rows) else rows, positions)
    return part.reset_index(drop=True) if isinstance(part, pd.Series | pd.DataFrame) else part


def as_taken(rows: Any, step: Fit, plan: Plan) -> Any:
    if not (issparse(rows) and step.took_dense):
        return rows
    takes_sparse = (tags := trusted_tags(step.blank)) and tags.input_tags.sparse
    return rows if takes_sparse and not plan.is_exact else rows.toarray()


@contextmanager
def without_trace() -> Iterator[None]:
    """The script's models run again, so this hides their output and spares its random numbers."""
    numpys, pythons = np.random.get_state(), random.getstate()
    np.random.seed(0)
    random.seed(0)
    try:
        with warnings.catch_warnings(), redirect_stdout(io.StringIO()):
            warnings.simplefilter("ignore")
            yield
    finally:
        np.random.set_state(numpys)
        random.setstate(pythons)
