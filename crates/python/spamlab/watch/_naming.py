"""Writes values and data as Python, in terms of the script's own variables."""

import ast
import inspect
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from ._estimators import as_labels
from ._keys import length
from ._records import Variables
from ._rows import LEAST_AGREEMENT

# A longer value, such as a list of stop words, is called by its name where it has one.
LONGEST_VALUE = 60


class UnwritableError(Exception):
    """A value has neither a literal nor a name."""


def dense(rows: Any) -> Any:
    return rows.toarray()


class Writer:
    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self.imports: set[str] = set()

    def value(self, value: Any) -> str:
        if value is dense:
            return "lambda rows: rows.toarray()"
        if isinstance(value, BaseEstimator) or hasattr(value, "fit"):
            return self.estimator(value)
        if callable(value) and hasattr(value, "__name__"):
            return self.name(value)
        literal = repr(value.item() if isinstance(value, np.generic) else value)
        with suppress(ValueError, SyntaxError):
            ast.literal_eval(literal)
            names = (
                name
                for name, own in self.variables.items()
                if type(own) is type(value) and own == value
            )
            return literal if len(literal) <= LONGEST_VALUE else next(names, literal)
        if isinstance(value, list | tuple):
            items = ", ".join(map(self.value, value))
            return f"[{items}]" if isinstance(value, list) else f"({items},)"
        return self.variable(value)

    def estimator(self, estimator: Any) -> str:
        parameters = inspect.signature(type(estimator)).parameters
        has_own = hasattr(estimator, "get_params")
        settings = estimator.get_params(deep=False) if has_own else vars(estimator)
        changed = [
            f"{name}={self.value(settings[name])}"
            for name, parameter in parameters.items()
            if name in settings and repr(settings[name]) != repr(parameter.default)
        ]
        return f"{self.name(type(estimator))}({', '.join(changed)})"

    def name(self, value: Any) -> str:
        module, name = getattr(value, "__module__", None), value.__name__
        if (
            module in (None, "__main__")
            or getattr(value, "__qualname__", name) != name
            or "<" in name
        ):
            return self.variable(value)
        if module != "builtins" and self.variables.get(name) is not value:
            self.imports.add(f"from {str(module).partition('._')[0]} import {name}")
        return str(name)

    def variable(self, value: Any) -> str:
        """A lambda has no name, but the script may hold the estimator that it was given to."""
        for name, own in self.variables.items():
            if own is value:
                return name
        for name, own in self.variables.items():
            for key, setting in own.get_params().items() if isinstance(own, BaseEstimator) else ():
                if setting is value:
                    return f"{name}.get_params()[{key!r}]"
        raise UnwritableError


def names_of_texts(texts: list[Any], variables: Variables) -> list[str]:
    """The expressions for just these texts, in this order."""
    return [name for name, column in columns_in(variables, len(texts)) if list(column) == texts]


def name_of_texts(texts: list[Any], variables: Variables) -> str:
    if names := names_of_texts(texts, variables):
        return min(names, key=len)
    raise UnwritableError


def names_of_mail(mail: list[tuple[Any, Any]], variables: Variables) -> tuple[str, str]:
    """Expressions for these texts, in any order, and for their labels."""
    columns, label_of = dict(columns_in(variables, len(mail))), dict(mail)
    for name, texts in columns.items():
        if not all(isinstance(text, str) and text in label_of for text in texts):
            continue
        wanted = [label_of[text] for text in texts]
        found = (labels_in(other, values, wanted) for other, values in columns.items())
        if labels := min(filter(None, found), key=len, default=None):
            return name, labels
    raise UnwritableError


def labels_in(name: str, values: Any, wanted: list[Any]) -> str | None:
    """An expression for `wanted`, if `values` are those labels, perhaps under other names."""
    if (labels := as_labels(values)) is None:
        return None
    pairs = Counter(zip(labels.tolist(), wanted, strict=True))
    renamed = {old: new for (old, new), _ in reversed(pairs.most_common())}
    agreeing = sum(pairs[pair] for pair in renamed.items())
    if len(renamed) != len(set(wanted)) or agreeing < LEAST_AGREEMENT * len(wanted):
        return None
    # scikit-learn refuses numbers in a column of objects.
    is_refused = getattr(values, "dtype", None) == "object" and labels.dtype != "object"
    if not is_refused and all(old == new for old, new in renamed.items()):
        return name
    return f"[{renamed!r}[label] for label in {name}]"


def columns_in(variables: Variables, rows: int) -> Iterator[tuple[str, Any]]:
    for name, value in variables.items():
        if isinstance(value, pd.DataFrame) and len(value) == rows:
            yield from ((f"{name}[{column!r}]", cells) for column, cells in value.items())
        is_column = isinstance(value, list | np.ndarray | pd.Series) and length(value) == rows
        if is_column and np.ndim(next(iter(value))) == 0:
            yield name, value
