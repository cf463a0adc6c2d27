"""spamlab's own classifiers, as a scikit-learn estimator."""

from __future__ import annotations

import inspect
import os
from dataclasses import KW_ONLY, dataclass
from traceback import walk_stack
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from . import _columns, _feedback, _native, _tables
from ._results import Result
from ._seeds import seed

SCORING_MODULES = ("sklearn.metrics._scorer", "sklearn.model_selection._validation")


@dataclass(eq=False, repr=False)
class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """One of "overlap", "jaccard", "cosine", "bayes", "linear" and "majority", on raw text.

    X holds texts, or is a DataFrame with them. The parameters are the flags of `spamlab train`:
    `k` neighbours vote; the verdict is `positive` when the margin exceeds `threshold`, which
    `max_false_positive_rate` can choose instead; `headers` reads a DataFrame's headers too.
    """

    name: str = "overlap"
    _: KW_ONLY
    k: int = 1
    positive: Any = None
    threshold: float | None = None
    max_false_positive_rate: float | None = None
    text_column: str | int | None = None
    headers: bool = False
    random_state: Any = 0

    def fit(self, X: Any, y: Any) -> Classifier:
        if y is None:
            raise ValueError("Classifier requires y to be passed, but the target y is None")
        table, rows = _tables.table(X, "X", {"text_column": self.text_column})
        labels = _columns.labels(y, "y", rows).to_numpy()
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        names = _columns.label_names(classes)
        if len(set(names)) < len(names):
            same = [one for one, name in zip(classes, names, strict=True) if names.count(name) > 1]
            raise ValueError(
                f"the labels {same[0]!r} and {same[1]!r} differ only in case or spaces. "
                "Spell them alike first, for example with y.str.strip().str.lower()"
            )
        table.set_labels(names, codes.tolist())
        # The model stores the text column's name, so that it reads the same column in new frames.
        found = {"text_column": _tables.text_column(X, table)}
        self.model_ = _native.Model.train(table, self._settings() | found)
        self.classes_ = classes
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        best = self._supports(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """With two labels, one score, above 0 for `classes_[1]`. With more, a column per label."""
        supports = self._supports(X)
        return supports[:, 1] - supports[:, 0] if len(self.classes_) == 2 else supports

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy, with a warning if it is measured on mail that the model has seen."""
        said = self.predict(X)
        truth = _columns.labels(y, "y", len(said))
        # Compare by value, so True equals 1, and by name, since a loaded model has "1" for 1.
        names = zip(_columns.label_names(said), _columns.label_names(truth), strict=True)
        right = (said.astype(object) == truth.to_numpy(object)) | [a == b for a, b in names]
        return float(np.average(right, weights=sample_weight))

    def explain(self, X: Any) -> Any:
        """The verdict and its evidence: one result for a str, and otherwise a list of them."""
        check_is_fitted(self)
        table, _ = self._table([X] if isinstance(X, str) else X)
        results = list(map(Result, self.model_.explain(table)))
        return results[0] if isinstance(X, str) else results

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes the file that `spamlab classify` reads. It holds the training mail's words."""
        check_is_fitted(self)
        self.model_.save(os.fspath(path), force)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Classifier:
        """Opens a file from `save` or `spamlab train`. Its labels are lower-case strings."""
        model = _native.Model.open(os.fspath(path))
        title, positive, threshold, headers = model.setup
        name, _, k = title.partition(" -k ")
        loaded = cls(
            name,
            k=int(k or 1),
            positive=None if positive is None else model.labels[positive],
            threshold=threshold or None,
            headers=headers,
        )
        loaded.model_, loaded.classes_ = model, np.array(model.labels, dtype=object)
        return loaded

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags

    def _settings(self) -> dict[str, object]:
        return {
            "classifier": self.name,
            "k": self.k,
            "positive": _columns.label_name(self.positive),
            "threshold": self.threshold,
            "max_false_positive_rate": self.max_false_positive_rate,
            "text_column": self.text_column,
            "headers": self.headers,
            "random_state": seed(self.random_state),
        }

    def _table(self, X: Any) -> tuple[_native.Table, int]:
        trained = self.model_.text_column
        has_trained = _columns.is_frame(X) and trained in [str(name) for name in X.columns]
        column = trained if self.text_column is None and has_trained else self.text_column
        return _tables.table(X, "X", {"text_column": column})

    def _supports(self, X: Any) -> NDArray[np.float64]:
        check_is_fitted(self)
        table, rows = self._table(X)
        if is_being_scored() and (seen := sum(self.model_.has_seen(table.copy()))):
            _feedback.warn(
                f"{seen} of these {rows} messages have a copy or near copy in training, so this "
                "score is leaked. Split with spamlab.train_test_split or spamlab.SeparatedKFold."
            )
        names = self.model_.labels
        supports = np.array(self.model_.supports(table) if rows else [], dtype=float)
        order = [names.index(name) for name in _columns.label_names(self.classes_)]
        return supports.reshape(rows, len(names))[:, order]


def is_being_scored() -> bool:
    """Whether verdicts are asked for in order to score them: by `score`, or under `scoring=`."""
    return any(
        frame.f_code is Classifier.score.__code__
        or str(frame.f_globals.get("__name__")).startswith(SCORING_MODULES)
        for frame, _ in walk_stack(inspect.currentframe())
    )
