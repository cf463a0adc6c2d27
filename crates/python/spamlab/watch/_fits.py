"""Remembers what each of the script's estimators was last fitted on."""

import weakref
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse

from .. import _columns
from .._estimator import name_of
from . import _estimators
from ._places import PLACES
from ._records import NO_ROWS, Fit, Reason, joined
from ._rows import Tracker

NOT_WATCHED = "was not fitted while spamlab was watching, so what it has seen is unknown."


class Fits:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        # By the estimator's id, for as long as it lives.
        self.kept: dict[int, Fit] = {}

    def __contains__(self, estimator: Any) -> bool:
        return id(estimator) in self.kept

    def has_separate_steps(self, model: Any) -> bool:
        """Whether it is a pipeline with a step that was last fitted by itself."""
        steps, whole = _estimators.steps_of(model), self.kept.get(id(model))
        own = [self.kept[id(step)] for step in steps if step in self and step is not model]
        return any(whole is None or fit.rows is not whole.rows for fit in own)

    def forget(self, estimator: Any) -> Fit | None:
        return self.kept.pop(id(estimator), None)

    def planned(self, model: Any, table: Any, labels: Any) -> Fit:
        """A fit that is about to be made."""
        transforms = hasattr(model, "transform") or hasattr(model, "fit_transform")
        uses_labels = transforms and labels is not None and _estimators.learns_from_labels(model)
        rows, labels = self.tracker.follow(table, labels), _estimators.as_labels(labels)
        if labels is not None and len(labels) == len(rows):
            self.tracker.labellings.append((rows.messages, labels))
        else:
            labels = None
        return Fit(
            name_of(model),
            PLACES.here(),
            rows,
            labels,
            _estimators.blank_copy(model),
            id(model),
            took_dense=_columns.is_matrix(table) and not issparse(table),
            took_text=not _columns.is_matrix(table),
            took_frame=_columns.is_frame(table),
            uses_labels=uses_labels,
        )

    def keep(self, model: Any, fit: Fit) -> None:
        """A pipeline's steps may be used by themselves later."""
        *transformers, last = _estimators.steps_of(model)
        kept = [(model, fit), (last, fit)]
        for step in transformers:
            uses_labels = fit.labels is not None and _estimators.learns_from_labels(step)
            own = Fit(name_of(step), fit.place, fit.rows, fit.labels, uses_labels=uses_labels)
            kept.append((step, own))
        for estimator, own in kept:
            weakref.finalize(estimator, self.kept.pop, id(estimator), None)
            self.kept[id(estimator)] = own

    def of(self, estimator: Any) -> Fit:
        if estimator not in self:
            unseen = Fit(name_of(estimator), PLACES.here(), NO_ROWS)
            if _estimators.needs_fit(estimator):
                return replace(unseen, doubt=Reason(f"{unseen.name} {NOT_WATCHED}"))
            self.keep(estimator, replace(unseen, blank=_estimators.blank_copy(estimator)))
        return self.kept[id(estimator)]


def added_to(earlier: Fit, batch: Fit) -> Fit:
    messages = np.concatenate([earlier.rows.messages, batch.rows.messages])

    return replace(
        earlier,
        rows=replace(batch.rows, messages=messages),
        labels=joined(earlier.labels, batch.labels),
        omissions=(f"{batch.name}'s learning in batches",),
        is_in_batches=True,
    )
