"""Scores an estimator, audits mail, and measures how much leaks inflate a score."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from sklearn.base import ClassifierMixin
from sklearn.pipeline import Pipeline

from . import _columns, _native
from ._classifier import Classifier
from ._estimator import FirstFitError, Fitter
from ._frames import Frames, selects_columns
from ._mail import Mail, Reading, checked, read
from ._results import Audit, Evaluation, Result, own_labels
from ._seeds import DEFAULT, seed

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

    `estimator` is anything with `fit` and `predict` that takes texts or a DataFrame, or the name of
    a built-in classifier. No part of it may stay fitted from before. `mail` is as for `read`. By
    default a fifth is held out, with each family on one side. Pass `test` to supply your own test
    set, which is refused if it leaks. The keywords match the command's flags.
    """
    settings = merged(
        estimator,
        reading,
        random_state,
        by=by,
        test_size=test_size,
        folds=folds,
        online=online,
        drop_leaks=drop_leaks,
        allow_leaks=allow_leaks,
        positive=_columns.label_name(positive),
        threshold=threshold,
        prevalence=prevalence,
        similarity=similarity,
    )
    named = {"mail": mail} if test is None else {"mail": mail, "test": test}
    return Evaluation(*run("evaluate", estimator, named, settings, reading))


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
        raise TypeError(
            "classifier= must be one of ours. To see what leaks add to yours, use leaks()"
        )
    settings = merged(
        classifier,
        reading,
        random_state,
        check_labels=check_labels,
        similarity=similarity,
    )
    sides = [Mail(train, "mail" if test is None else "train", settings)]
    if test is not None:
        sides.append(side_to_audit(test, settings))
    # The audit measures with the classifier's kind alone.
    settings |= dict.fromkeys(["positive", "threshold", "max_false_positive_rate"])
    return Audit(*_native.run("audit", None, [side.sources for side in sides], settings), sides)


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
        reading,
        random_state,
        only=only if isinstance(only, str) else list(only or ()),
        positive=_columns.label_name(positive),
        similarity=similarity,
    )
    return Result(run("leaks", estimator, {"mail": mail}, settings, reading)[0])


def is_ours(estimator: Any) -> bool:
    return isinstance(estimator, str) or type(estimator) is Classifier


def merged(
    estimator: Any, reading: Reading, random_state: Any, **given: object
) -> dict[str, object]:
    """Merges settings. The call's arguments override those of a built-in `Classifier`."""
    given |= checked(reading)
    if random_state is not DEFAULT:
        given["random_state"] = seed(random_state)
    # A stack of models has `predict` only once it is fitted.
    last = estimator[-1] if isinstance(estimator, Pipeline) else estimator
    can_predict = hasattr(estimator, "predict") or isinstance(last, ClassifierMixin)
    is_model = hasattr(estimator, "fit") and can_predict
    if isinstance(estimator, type) or not (is_ours(estimator) or is_model):
        raise TypeError(
            "the first argument must be a model with fit and predict, such as "
            'make_pipeline(TfidfVectorizer(), LinearSVC()) or spamlab.Classifier("linear")'
        )
    ours = Classifier(estimator) if isinstance(estimator, str) else estimator
    own = ours._settings() if is_ours(ours) else {}
    return own | {key: value for key, value in given.items() if value is not None}


def run(
    task: str, estimator: Any, named: dict[str, Any], settings: dict[str, object], reading: Reading
) -> tuple[_native._Shown, _native.Outcome, list[Mail]]:
    """Runs a job with the estimator given texts or, if it cannot take those, frames."""
    errors = []
    for takes_frames in [True] if selects_columns(estimator) else [False, True]:
        sides = [
            as_frames(mail, name, settings, reading) if takes_frames else Mail(mail, name, settings)
            for name, mail in named.items()
        ]
        frames = Frames(sides) if takes_frames else None
        fitter = None if is_ours(estimator) else Fitter(estimator, own_labels(sides), frames)
        try:
            return *_native.run(task, fitter, [side.sources for side in sides], settings), sides
        except FirstFitError as failure:
            errors.append(failure.__cause__ or failure)
    raise errors[0]


def as_frames(mail: Any, name: str, settings: dict[str, object], reading: Reading) -> Mail:
    """Files are read into a frame first, which has the columns that `read` gives."""
    side = Mail(mail, name, settings)
    if side.index is not None:
        return side
    columns = {"text_column": "text", "label_column": "label"}
    as_written: Reading = reading | {"remove": None}
    return Mail(read(mail, **as_written), name, settings | columns)


def side_to_audit(test: Any, settings: dict[str, object]) -> Mail:
    """A test side need not have labels, as in a competition."""
    try:
        return Mail(test, "test", settings)
    except ValueError:
        return Mail(test, "test", settings | {"label_column": None}, needs_labels=False)
