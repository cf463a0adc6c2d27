"""Checks that the caller's model starts blank: one that has seen the test mail has no score."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

# Their estimators keep nothing once they are cloned, apart from what they are given.
TRUSTED_PACKAGES = ("builtins", "numpy", "scipy", "pandas", "sklearn", "imblearn", "spamlab")
# A longer collection is data, such as a vocabulary, and holds no models.
MOST_ITEMS = 100
# Agreement beyond chance (Cohen's kappa) that a model which learns its labels never shows.
MOST_AGREEMENT = 0.2

EMPTY_CELL = CellType()

Learned = dict[str, Any]


class NotBlankError(ValueError):
    """A part of the model stays fitted from before."""


def parts_of(model: Any) -> Iterator[Any]:
    """The model and all that it holds or refers to, such as a function's global variables."""
    met: dict[int, Any] = {}
    waiting = [model]
    while waiting:
        part = waiting.pop()
        if id(part) not in met and not isinstance(part, type | ModuleType | str):
            met[id(part)] = part
            yield part
            waiting += inside(part)


def inside(part: Any) -> list[Any]:
    if isinstance(part, Mapping):
        return list(islice(part.values(), MOST_ITEMS))
    if isinstance(part, list | tuple):
        return list(part[:MOST_ITEMS])
    if isinstance(part, MethodType):
        return [part.__self__]
    if isinstance(part, partial):
        return [part.func, part.args, part.keywords]
    if isinstance(part, FunctionType):
        return [] if is_trusted(part) else variables_of(part)
    is_opaque = is_trusted(part) and not isinstance(part, BaseEstimator)
    attributes = [] if is_opaque else list(getattr(part, "__dict__", {}).values())
    own_classes = [kind for kind in type(part).__mro__ if not is_trusted_module(kind.__module__)]
    return attributes + without_logs(one for kind in own_classes for one in vars(kind).values())


def without_logs(shared: Iterable[Any]) -> list[Any]:
    """A class's or a module's list may just note each fit. Swapped labels show if it does more."""
    return [value for value in shared if not isinstance(value, list)]


def variables_of(function: FunctionType) -> list[Any]:
    named = [function.__globals__.get(name) for name in names_in(function.__code__)]
    # A function from another module is a library's, and what it refers to is its own affair.
    own = [
        value
        for value in named
        if not isinstance(value, FunctionType) or value.__module__ == function.__module__
    ]
    cells = [cell.cell_contents for cell in function.__closure__ or () if cell != EMPTY_CELL]
    return [*without_logs(own), *cells, function.__defaults__, function.__kwdefaults__]


def names_in(code: CodeType) -> list[str]:
    """A comprehension or a lambda has code of its own."""
    nested = [one for one in code.co_consts if isinstance(one, CodeType)]
    return [*code.co_names, *(name for one in nested for name in names_in(one))]


def is_trusted(part: Any) -> bool:
    return is_trusted_module((part if isinstance(part, FunctionType) else type(part)).__module__)


def is_trusted_module(name: str | None) -> bool:
    return str(name).partition(".")[0] in TRUSTED_PACKAGES


def learned(part: Any) -> Learned:
    """What fitting gave a scikit-learn estimator: by convention, the attributes that end in `_`."""
    attributes = vars(part) if isinstance(part, BaseEstimator) else {}
    return {
        name: value for name, value in attributes.items() if name.endswith("_") and name[0] != "_"
    }


def fit_blank(model: Any, messages: Any, labels: Any) -> None:
    """Fits `model`, and refuses it if any part that was fitted beforehand still holds that fit."""
    before = {id(part): (part, state) for part in parts_of(model) if (state := learned(part))}
    model.fit(messages, labels)
    for part in parts_of(model) if before else ():
        if id(part) in before and is_kept(part, before[id(part)][1]):
            raise NotBlankError(
                f"the model holds a {type(part).__name__} that was fitted beforehand, perhaps on "
                "the test mail, so its score would not be held out. Put an unfitted one in its "
                "place, as a step of the pipeline"
            )


def is_kept(part: Any, before: Learned) -> bool:
    # Fitting afresh makes new objects, though it may give a small number or a flag again.
    telling = {name: value for name, value in before.items() if not isinstance(value, int | None)}
    now = learned(part)
    is_untouched = bool(telling) and all(now.get(name) is value for name, value in telling.items())
    return is_untouched or bool(getattr(part, "warm_start", False))


def agree_beyond_chance(first: NDArray[np.intp], second: NDArray[np.intp]) -> bool:
    """Whether two lists of class numbers are too alike to be independent."""
    classes = 1 + max(first.max(), second.max())
    shares = [np.bincount(one, minlength=classes) / len(one) for one in (first, second)]
    by_chance = float(shares[0] @ shares[1])
    excess = float(np.mean(first == second)) - by_chance
    three_errors = 3 * np.sqrt(by_chance * (1 - by_chance) / len(first))
    return bool(excess > max(MOST_AGREEMENT * (1 - by_chance), three_errors))
