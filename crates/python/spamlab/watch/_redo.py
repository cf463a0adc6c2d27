"""Puts a score's steps in one pipeline, and evaluates that with each family on one side."""

import io
import random
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import FunctionTransformer

from .._checks import evaluate
from . import _estimators
from ._judge import Judgement
from ._records import Fit, Reason, Rows

FOLDS = 5
# A fifth of more mail than this is test enough, and takes a fifth of the time.
MOST_FOR_FOLDS = 10_000
LABEL_COLUMN = "spamlab's label"


def dense(rows: Any) -> Any:
    return rows.toarray()


@dataclass
class Recipe:
    steps: list[Any]
    # The module whose `make_pipeline` can join them.
    pipelines: str
    # The script's own sets of messages that make up the mail: the texts and their labels.
    parts: list[list[tuple[str, Any]]]
    mail: pd.DataFrame
    text_column: Any
    takes_frame: bool
    omissions: list[str]

    def report(self) -> dict[str, Any]:
        steps = self.steps
        model = import_module(self.pipelines).make_pipeline(*steps) if steps[1:] else steps[0]
        folds = FOLDS if len(self.mail) <= MOST_FOR_FOLDS else None
        columns: Any = {"text_column": self.text_column, "label_column": LABEL_COLUMN}
        return evaluate(model, self.mail, folds=folds, **columns).to_dict()


def recipe_of(judged: Judgement) -> Recipe | Reason:
    fit, tracker = judged.fit, judged.tracker
    fits = [*(step.fit for step in fit.rows.steps), fit]
    if missing := [one.name for one in fits if one.blank is None]:
        return Reason(f"No unfitted copy of {missing[0]} can be made.")
    parts = labelled_parts(judged)
    labels = {message: label for part in parts for message, label in part.items()}
    texts = pd.DataFrame({"text": [tracker.texts[message] for message in labels]})
    first = next(one for one in fits if not one.is_resampler)
    frame = tracker.frame_of(list(labels)) if first.took_frame else None
    mail, text_column = frame or (texts, "text")
    omissions = [
        "anything done to the texts beforehand, such as cleaning in pandas",
        *(each for one in fits for each in one.omissions),
    ]
    if any(judged.identities(one.rows) & judged.trained for one in tracker.copying):
        omissions.append("the copying of rows with resample")
    if judged.asked.has_own_threshold:
        omissions.append("your own threshold")
    steps = steps_in_order(fit, first)
    has_sampler = any(hasattr(step, "fit_resample") for step in steps)
    return Recipe(
        steps,
        "imblearn.pipeline" if has_sampler else "sklearn.pipeline",
        [[(str(tracker.texts[one]), label) for one, label in part.items()] for part in parts],
        mail.assign(**{LABEL_COLUMN: list(labels.values())}),
        text_column,
        frame is not None,
        omissions,
    )


def labelled_parts(judged: Judgement) -> list[dict[int, Any]]:
    """The real messages of both sides with their labels, each once."""
    asked, tracker = judged.asked, judged.tracker

    def labelled(rows: Rows) -> dict[int, Any]:
        labels = tracker.labels_of(rows.messages, asked.fit)
        if asked.labels is not None:
            labels.update(zip(asked.rows.messages.tolist(), asked.labels.tolist(), strict=True))
        real = (one for one in rows.messages.tolist() if isinstance(tracker.texts[one], str))
        return {message: labels[message] for message in real if message in labels}

    parts = [labelled(rows.before_resampling()) for rows in (asked.fit.rows, asked.rows)]
    if judged.is_on_training and asked.rows.whole:
        parts.append(labelled(asked.rows.whole.before_resampling()))
    is_one_set = judged.is_on_training or parts[0] == parts[1]
    return [max(parts, key=len)] if is_one_set else [part for part in parts if part]


def steps_in_order(model: Fit, first: Fit) -> list[Any]:
    """`first` takes the texts. A resampler cannot, in a pipeline, so it comes after."""
    made = {step.fit: step.gives_sparse for step in model.rows.steps}
    steps: list[Any] = []
    is_sparse = False
    for fit in sorted([*made, model], key=lambda one: one is not first):
        is_moved = fit is not first and steps and fit.took_text
        if is_sparse and not fit.took_sparse and not is_moved:
            steps.append(FunctionTransformer(dense))
        steps += _estimators.steps_of(fit.blank)
        is_sparse = is_sparse if is_moved else made.get(fit, False)
    if first is model and made:
        # The model is a whole pipeline, and the resamplers belong before its last step.
        own = len(_estimators.steps_of(model.blank))
        steps.append(steps.pop(own - 1))
    return steps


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
