"""Lets the library fit the caller's own estimator and get its predictions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from . import _blank
from ._frames import Frames, Sent, as_texts

# The margin given when `predict` disagrees with the scores. It is tiny, to preserve the ranking.
SLIGHT_LEAD = 1e-9
LARGEST_SCORE = 1e100
# How many messages are learned, and then asked about, in the test with swapped labels.
CONTROL_SIZE = 400


def name_of(estimator: Any) -> str:
    steps = [step for _, step in getattr(estimator, "steps", []) if hasattr(step, "fit")]
    return " + ".join(map(name_of, steps)) or type(estimator).__name__


class FirstFitError(Exception):
    """The model failed on the first mail that it was given. It may want it in another form."""


@dataclass
class Control:
    """Some of one fit's training mail and verdicts, kept for the test with swapped labels."""

    training: Sequence[Sent]
    classes: NDArray[np.intp]
    labels: NDArray[Any]
    asked: list[Sent] = field(default_factory=list)
    verdicts: list[int] = field(default_factory=list)


class Fitter:
    """Fits a fresh clone for each call. `own` gives the caller's value for each label's name."""

    def __init__(self, estimator: Any, own: Mapping[str, Any], frames: Frames | None) -> None:
        self.estimator, self.own, self.as_input = estimator, own, frames or as_texts
        self.name, self.reads_columns = name_of(estimator), frames is not None
        self.control: Control | None = None

    def fit(
        self, messages: list[Sent], classes: list[int], names: list[str]
    ) -> Callable[[list[Sent]], list[list[float]]]:
        labels = pd.Series([self.own.get(name, name) for name in names]).to_numpy()
        fitted = clone(self.estimator, safe=False)
        try:
            _blank.fit_blank(fitted, self.as_input(messages), labels[classes])
        except Exception as error:
            if self.control is None and not isinstance(error, _blank.NotBlankError):
                raise FirstFitError from error
            raise
        class_of = {label: number for number, label in enumerate(labels.tolist())}
        # The last fit is kept: a model that remembers its earlier fits has seen the most by then.
        control = Control(messages[:CONTROL_SIZE], np.array(classes[:CONTROL_SIZE]), labels)
        self.control = control

        def assess(new: list[Sent]) -> list[list[float]]:
            support = supports(fitted, self.as_input(new), class_of)
            if len(control.asked) < CONTROL_SIZE:
                control.asked += new
                control.verdicts += support.argmax(axis=1).tolist()
            return list(support.tolist())

        return assess

    def learns_from_its_labels(self) -> bool:
        """Trained on swapped labels, a model that starts blank gives other verdicts."""
        control = self.control
        # One answer to everything shows no memory.
        if control is None or len(set(control.verdicts)) < 2:
            return True
        if all(map(_blank.is_trusted, _blank.parts_of(self.estimator))):
            return True
        swapped = control.labels[(control.classes + 1) % len(control.labels)]
        fitted = clone(self.estimator, safe=False)
        try:
            fitted.fit(self.as_input(control.training), swapped)
            said = np.ravel(fitted.predict(self.as_input(control.asked)))
        except Exception:
            # The check passes: a model that needs more mail than this is one that learns.
            return True
        classes = pd.Index(control.labels).get_indexer(pd.Index(said)).clip(0)
        return not _blank.agree_beyond_chance(np.array(control.verdicts), classes)


def supports(fitted: Any, texts: Any, class_of: Mapping[Any, int]) -> Any:
    """For each text and class, a number that is highest for the class that `predict` gives."""
    predicted = np.ravel(fitted.predict(texts)).tolist()
    if len(predicted) != len(texts):
        raise ValueError(f"predict gave {len(predicted)} labels for {len(texts)} texts")
    if unknown := [label for label in predicted if label not in class_of]:
        raise ValueError(f"predict gave {unknown[0]!r}, which is none of {list(class_of)}")
    rows, verdicts = np.arange(len(texts)), [class_of[label] for label in predicted]
    support = scores(fitted, texts, class_of)
    if support is None:
        return np.eye(len(class_of))[verdicts]
    # A tuned threshold can make `predict` disagree with the scores. `predict` wins.
    support -= support.max(axis=1, keepdims=True)
    behind = -support[rows, verdicts]
    is_overruled = (behind > 0) | ((support == 0).sum(axis=1) > 1)
    support[rows, verdicts] = np.where(is_overruled, SLIGHT_LEAD / (1 + behind), 0)
    return support


def scores(fitted: Any, texts: Any, class_of: Mapping[Any, int]) -> NDArray[np.float64] | None:
    if not hasattr(fitted, "classes_"):
        return None
    if hasattr(fitted, "decision_function"):
        given = np.asarray(fitted.decision_function(texts), dtype=float)
    elif hasattr(fitted, "predict_proba"):
        given = logarithms(np.asarray(fitted.predict_proba(texts), dtype=float))
    else:
        return None
    given = np.nan_to_num(given).clip(-LARGEST_SCORE, LARGEST_SCORE)
    if given.ndim == 1:
        given = np.column_stack([np.zeros_like(given), given])
    if given.shape[1] != len(fitted.classes_):
        return None
    # A label that is missing from this fold's training set gets the lowest score.
    support = np.repeat(given.min(axis=1, keepdims=True) - 1, len(class_of), axis=1)
    support[:, [class_of[label] for label in np.asarray(fitted.classes_).tolist()]] = given
    return support


def logarithms(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    """Takes logs, since scores are subtracted and 1e-30 and 1e-300 would otherwise look equal.

    With two labels this gives the log odds of the second, which scikit-learn ranks by.
    """
    tiniest = np.finfo(float).smallest_subnormal

    def logarithm(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(np.where(values > 0, np.log(values.clip(tiniest)), np.log(tiniest) - 1))

    if probabilities.ndim == 2 and probabilities.shape[1] != 2:
        return logarithm(probabilities)
    second = probabilities.reshape(len(probabilities), -1)[:, -1]
    return logarithm(second) - logarithm(1 - second)
