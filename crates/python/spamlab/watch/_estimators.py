"""Reads what is needed from the script's estimators, without running any of its code."""

import dis
import inspect
from collections import Counter, defaultdict
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, is_classifier
from sklearn.feature_selection import SelectorMixin, VarianceThreshold
from sklearn.utils import get_tags

from .. import _arrays, _blank
from ._records import Labels, Reason


def as_labels(values: Any) -> Labels | None:
    """A copy of `values`, if they can be labels."""
    is_list = isinstance(values, list | tuple) or hasattr(values, "shape")
    if not is_list or np.shape(values)[:1] in ((), (0,)):
        return None
    column = _arrays.single_column(values)
    if column is None or not pd.api.types.is_scalar(column.iloc[0]) or column.isna().any():
        return None
    if _arrays.is_quantity(column):
        return None
    labels = column.infer_objects().to_numpy(copy=True)
    return labels.astype(int) if labels.dtype == bool else labels


def verdicts_in(model: Any, method: str, result: Any) -> Labels | None:
    """From probabilities or scores, the label that has the highest."""
    if method == "predict":
        return as_labels(result)
    classes, numbers = getattr(model, "classes_", None), np.asarray(result)
    if not isinstance(classes, np.ndarray):
        return None
    if numbers.ndim == 1:
        return classes[(numbers > 0).astype(int)] if len(classes) == 2 else None
    return classes[numbers.argmax(axis=1)] if numbers.shape[1:] == classes.shape else None


def blank_copy(estimator: Any) -> Any:
    """Its settings as they are now. `clone` would call the script's `__init__`, which may print."""
    if not hasattr(estimator, "get_params") and not is_plain(estimator):
        return None
    twin = object.__new__(type(estimator))
    learned = _blank.learned(estimator)
    vars(twin).update({k: copied(v) for k, v in vars(estimator).items() if k not in learned})
    return twin


def copied(value: Any) -> Any:
    if isinstance(value, BaseEstimator) and type(value).__name__ != "FrozenEstimator":
        return blank_copy(value)
    kind = type(value)
    if kind not in (list, tuple, set, dict, defaultdict, Counter) or len(value) > _blank.MOST_ITEMS:
        return value
    if not isinstance(value, dict):
        return kind(map(copied, value))
    twin = value.copy()
    for key, item in value.items():
        twin[key] = copied(item)
    return twin


def is_scripts_own(estimator: Any) -> bool:
    return type(estimator).__module__ == "__main__" and hasattr(estimator, "__dict__")


def is_plain(estimator: Any) -> bool:
    """The script's own, with no other library's parts, which a copy would share with it."""
    kinds = [*type(estimator).__mro__, *map(type, getattr(estimator, "__dict__", {}).values())]
    modules = {kind.__module__ for kind in kinds} - {"__main__", "collections", "re", "abc"}
    return is_scripts_own(estimator) and all(map(_blank.is_trusted_module, modules))


def is_search(model: Any) -> bool:
    return all(name in getattr(model, "__dict__", ()) for name in ("estimator", "cv", "refit"))


def steps_of(estimator: Any) -> list[Any]:
    """A pipeline's steps, or else the estimator alone."""
    steps = getattr(estimator, "__dict__", {}).get("steps")
    if not isinstance(steps, list):
        return [estimator]
    return [inner for _, step in steps if hasattr(step, "fit") for inner in steps_of(step)]


def trusted_tags(estimator: Any) -> Any:
    """`None` unless it is from a library that we know."""
    is_known = isinstance(estimator, BaseEstimator) and _blank.is_trusted(estimator)
    return get_tags(estimator) if is_known else None


def needs_fit(transformer: Any) -> bool:
    return getattr(trusted_tags(transformer), "requires_fit", True)


def learns_from_labels(transformer: Any) -> bool:
    """Many steps, such as a vectorizer, take labels only to ignore them."""
    return any(map(part_learns_from_labels, _blank.parts_of(transformer)))


def part_learns_from_labels(part: Any) -> bool:
    if isinstance(part, SelectorMixin):
        return not isinstance(part, VarianceThreshold)
    if tags := trusted_tags(part):
        return bool(tags.target_tags.required or is_classifier(part))
    code = getattr(inspect.unwrap(getattr(type(part), "fit", len)), "__code__", None)
    if code is None or code.co_argcount < 3:
        return False
    labels = code.co_varnames[2]
    read = [np.ravel(one.argval) for one in dis.get_instructions(code) if "LOAD_FAST" in one.opname]
    return labels in code.co_cellvars or any(labels in names for names in read)


def outside_knowledge(blank: Any) -> Reason | None:
    """What an unfitted model already knows, and may have taken from the test mail."""
    for part in _blank.parts_of(blank):
        settings = vars(part) if isinstance(part, BaseEstimator) else {}
        folds = settings.get("cv")
        is_prefit = settings.get("prefit") is True or (isinstance(folds, str) and folds == "prefit")
        if is_prefit or _blank.learned(part) or settings.get("vocabulary") is not None:
            return Reason(
                f"{type(part).__name__} has an earlier fit or a given vocabulary, which may come "
                "from the test mail."
            )
    return None
