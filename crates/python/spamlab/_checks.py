"""Scores an estimator, audits mail, and measures how much leaks inflate a score."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from . import _columns, _native
from ._classifier import Classifier
from ._estimator import Fitter, name_of
from ._mail import Mail, Reading, checked
from ._results import Audit, Evaluation, Result, own_labels, with_own_labels
from ._seeds import DEFAULT, given_seed

if TYPE_CHECKING:
    from typing_extensions import Unpack


def evaluate(
    estimator: Any,
    mail: Any,
    *,
    test: Any = None,
    by: str | None = None,
    test_size: float | None = None,
    folds: int | None = None,
    online: bool = False,
    drop_leaks: bool = False,
    allow_leaks: bool = False,
    positive: Any = None,
    threshold: float | None = None,
    prevalence: float | None = None,
    similarity: float | None = None,
    random_state: Any = DEFAULT,
    **reading: Unpack[Reading],
) -> Evaluation:
    """Fits a fresh clone of `estimator`, and scores it on mail that it has not seen.

    `estimator` is anything with `fit` and `predict` that takes text, or the name of a built-in
    classifier. `mail` is as for `read`. By default a fifth is held out, with near copies kept
    together. Pass `test` to supply your own test set, which is refused if it leaks. The keywords
    match the command's flags.
    """
    if (test is not None or online) and (by, test_size, folds) != (None, None, None):
        raise ValueError("test= and online= make no split, so drop by=, test_size= and folds=")
    if test is None and (drop_leaks or allow_leaks):
        raise ValueError("drop_leaks= and allow_leaks= are for a split that you give with test=")
    settings = merged(
        estimator,
        checked(reading),
        by=by,
        test_size=test_size,
        folds=folds,
        online=online,
        drop_leaks=drop_leaks,
        allow_leaks=allow_leaks,
        positive=label_name(positive),
        threshold=threshold,
        prevalence=prevalence,
        similarity=similarity,
        random_state=given_seed(random_state),
    )
    sides = [
        Mail(mail, "mail", settings),
        *([] if test is None else [Mail(test, "test", settings)]),
    ]
    given = None if test is None else sides[1].sources
    shown, verdicts = _native.evaluate(learner(estimator, sides), sides[0].sources, given, settings)
    rows = [row for row, _ in verdicts]
    predictions = pd.DataFrame([json.loads(verdict) for _, verdict in verdicts], index=rows)
    if (index := sides[-1].index) is not None:
        predictions.index = index[rows]
    return Evaluation(shown, with_own_labels(predictions, sides))


def audit(
    train: Any,
    test: Any = None,
    *,
    check_labels: bool = False,
    classifier: str | Classifier = "overlap",
    similarity: float | None = None,
    random_state: Any = DEFAULT,
    **reading: Unpack[Reading],
) -> Audit:
    """Finds leaks between `train` and `test`, or within `train` alone. Both are as for `read`.

    `check_labels` also ranks the labels that are likely to be wrong. `classifier` is the built-in
    classifier used to measure how much copies inflate the score.
    """
    if not is_ours(classifier):
        raise TypeError("classifier= must be one of ours. To price leaks for yours, use leaks()")
    settings = merged(
        classifier,
        checked(reading),
        check_labels=check_labels,
        similarity=similarity,
        random_state=given_seed(random_state),
    )
    sides = [Mail(train, "mail" if test is None else "train", settings)]
    if test is not None:
        sides.append(side_to_audit(test, settings))
    given = None if test is None else sides[1].sources
    return Audit(*_native.audit(sides[0].sources, given, settings), sides)


def leaks(
    estimator: Any,
    mail: Any = "builtin",
    *,
    only: str | Sequence[str] = (),
    positive: Any = None,
    similarity: float | None = None,
    random_state: Any = DEFAULT,
    **reading: Unpack[Reading],
) -> Result:
    """Makes each kind of leak on purpose, and shows what it adds to the score of `estimator`.

    That takes about a thousand fits, most of them on a few hundred messages or fewer. `only` names
    one experiment, to be explained in full, or several.
    """
    settings = merged(
        estimator,
        checked(reading),
        positive=label_name(positive),
        similarity=similarity,
        random_state=given_seed(random_state),
    )
    if settings.get("threshold") or settings.get("max_false_positive_rate") is not None:
        raise ValueError("the experiments set no threshold. Give a Classifier that has none")
    corpus, names = (
        Mail(mail, "mail", settings),
        [only] if isinstance(only, str) else list(only or ()),
    )
    return Result(_native.leaks(learner(estimator, [corpus]), corpus.sources, names, settings))


def is_ours(estimator: Any) -> bool:
    return isinstance(estimator, str) or type(estimator) is Classifier


def label_name(label: Any) -> str | None:
    return None if label is None else _columns.label_names([label])[0]


def merged(estimator: Any, reading: dict[str, object], **given: object) -> dict[str, object]:
    """Merges settings. The call's arguments override those of a built-in `Classifier`."""
    is_model = hasattr(estimator, "fit") and hasattr(estimator, "predict")
    if isinstance(estimator, type) or not (is_ours(estimator) or is_model):
        raise TypeError(
            "the first argument must be a model with fit and predict, such as "
            'make_pipeline(TfidfVectorizer(), LinearSVC()) or spamlab.Classifier("linear")'
        )
    ours = Classifier(estimator) if isinstance(estimator, str) else estimator
    own = ours._settings() if is_ours(ours) else {}
    return own | {key: value for key, value in (reading | given).items() if value is not None}


def learner(estimator: Any, sides: list[Mail]) -> _native._Estimator | None:
    if is_ours(estimator):
        return None
    return name_of(estimator), Fitter(estimator, own_labels(sides))


def side_to_audit(test: Any, settings: dict[str, object]) -> Mail:
    """A test side need not have labels, as in a competition."""
    try:
        return Mail(test, "test", settings)
    except ValueError:
        return Mail(test, "test", settings | {"label_column": None}, needs_labels=False)
