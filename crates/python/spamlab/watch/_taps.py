"""Puts taps on the methods of every class with scikit-learn's interface, and on its functions."""

import builtins
import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial, update_wrapper
from importlib import import_module
from typing import Any

from .. import _native
from ._observer import FITS, QUESTIONS, Observer

TRANSFORMS = ("transform", "fit_transform")
METHODS = (*FITS, *TRANSFORMS, *QUESTIONS, "score", "fit_resample")

CROSS_VALIDATIONS = ("cross_val_score", "cross_validate", "cross_val_predict")
# These metrics take probabilities or scores, and the others take verdicts.
RANKINGS = (
    "roc_auc_score",
    "roc_curve",
    "average_precision_score",
    "precision_recall_curve",
    "log_loss",
)
METRICS = (
    "accuracy_score",
    "balanced_accuracy_score",
    "classification_report",
    "confusion_matrix",
    "f1_score",
    "fbeta_score",
    "precision_score",
    "recall_score",
    "matthews_corrcoef",
    "precision_recall_fscore_support",
    "cohen_kappa_score",
    *RANKINGS,
)
# Where scripts import each function from. Pickle looks for it in the module that defines it, so
# that one is left alone. The curves and our own jobs are tapped so that their fits are not noted.
FUNCTIONS = {
    "sklearn.model_selection": (
        *("train_test_split", *CROSS_VALIDATIONS),
        *("learning_curve", "validation_curve", "permutation_test_score"),
    ),
    "sklearn.inspection": ("permutation_importance",),
    "sklearn.metrics": METRICS,
    "sklearn.utils": ("resample", "shuffle"),
    "spamlab": ("train_test_split", "evaluate", "leaks"),
    # Only here can the positions that these modules pick be seen.
    "sklearn.model_selection._split": ("_safe_indexing",),
    "sklearn.utils._indexing": ("_safe_indexing",),
    "spamlab._splitting": ("_safe_indexing",),
}


class Tap(_native.Tap):
    """Looks like the function that it wraps, and is pickled as that function alone."""

    __wrapped__: Any

    def __init__(self, function: Any, begin: Callable[..., Any]) -> None:
        update_wrapper(self, function)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, ((self.__wrapped__,), 0)


@dataclass(eq=False)
class TappedMethod:
    """Only the script's own calls get a tap. A class, and a library at work, get the method."""

    name: str
    method: Any
    observer: Observer

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        bound = self.method.__get__(instance, owner)
        self.observer.note_any_unseen_fit(self.name, instance)
        if instance is None or not self.observer.is_listening():
            return bound
        return Tap(bound, partial(self.observer.begin, self.name, instance))

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.getitem, ((self.method,), 0)


def install(observer: Observer, variables: dict[str, Any]) -> None:
    """`variables` are the script's, which may hold functions that it has already imported."""
    for module_name, names in FUNCTIONS.items():
        module = import_module(module_name)
        for name in names:
            function = getattr(module, name)
            tap = Tap(function, partial(observer.begin, name, None))
            setattr(module, name, tap)
            variables.update({own: tap for own, value in variables.items() if value is function})
    tap_subclasses(observer, object)

    def tap_new_class(*made: Any) -> Any:
        return tap_class(observer, made[0]) if made else None

    builtins.__build_class__ = Tap(builtins.__build_class__, lambda *_: tap_new_class)


def tap_subclasses(observer: Observer, base: type) -> None:
    subclasses: list[type] = type.__subclasses__(base)
    for made in subclasses:
        tap_class(observer, made)
        tap_subclasses(observer, made)


def tap_class(observer: Observer, made: Any) -> Any:
    """Also taps the methods that it inherits, which may be from a class that has no `fit`."""
    with suppress(Exception):

        def has(*names: str) -> bool:
            return any(name in vars(base) for name in names for base in made.__mro__)

        is_estimator = has(*FITS, "fit_resample") and has("predict", *TRANSFORMS, "fit_resample")
        is_splitter = has("get_n_splits")
        for name in METHODS if is_estimator else ("split",) if is_splitter else ():
            for base in made.__mro__:
                method = vars(base).get(name)
                is_other = isinstance(method, TappedMethod | property | classmethod | staticmethod)
                if hasattr(method, "__get__") and not is_other:
                    setattr(base, name, TappedMethod(name, method, observer))
    return made
