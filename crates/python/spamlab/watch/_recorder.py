"""Notes each fit, transformation, split and question that the script makes."""

import inspect
import weakref
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import issparse

from .. import _columns
from .._estimator import name_of
from . import _estimators
from ._estimators import as_labels
from ._keys import Keyed, keyed, length, text_columns
from ._observer import QUESTIONS, Call, Fold, Handling, Inside
from ._records import FEW_ROWS, Copying, Fit, Labels, Omission, Place, Question, Reason, Rows, Side, Split, Step
from ._rows import Tracker
from ._taps import CROSS_VALIDATIONS, FITS, METRICS, TRANSFORMS

NO_ROWS = Rows(np.arange(0))
# A wider frame holds features, and is not searched for labels.
MOST_COLUMNS = 50


class Recorder:
    def __init__(self, place: Callable[[], Place]) -> None:
        self.place, self.tracker = place, Tracker()
        self.questions: list[Question] = []
        self.copying: list[Copying] = []
        # By the estimator's id, for as long as it lives.
        self.fits: dict[int, Fit] = {}

    def handle(self, call: Call) -> Handling:
        handlers = {
            **dict.fromkeys(FITS, self.fit),
            **dict.fromkeys(TRANSFORMS, self.transform),
            **dict.fromkeys([*QUESTIONS, "score"], self.question),
            **dict.fromkeys(CROSS_VALIDATIONS, self.cross_validation),
            **dict.fromkeys(METRICS, self.metric),
            **dict.fromkeys(["resample", "shuffle"], self.draw),
            "fit_resample": self.resampling,
            "train_test_split": self.train_test_split,
            "split": self.folds,
        }
        return handlers.get(call.name, self.unrecorded)(call)

    def fail(self, call: Call, error: Exception) -> None:
        """Whatever depends on this call is then unchecked."""
        self.fits.pop(id(call.owner), None)
        if call.name in (*QUESTIONS, "score", *CROSS_VALIDATIONS):
            model, place = call.owner or call.argument(0, "estimator"), self.place()
            fit = Fit(name_of(model), place, NO_ROWS, doubt=Reason("failed", repr(error)))
            self.questions.append(Question(place, fit, NO_ROWS))

    def unrecorded(self, _: Call) -> Handling:
        yield None

    def planned_fit(self, model: Any, table: Any, labels: Any) -> Fit:
        rows, labels = self.tracker.follow(table), as_labels(labels)
        if labels is not None and len(labels) != len(rows):
            labels = None
        if labels is not None:
            self.tracker.labellings.append((rows.messages, labels))
        blank = _estimators.blank_copy(model)
        form = (issparse(table), not _columns.is_matrix(table), _columns.is_frame(table))
        return Fit(name_of(model), self.place(), rows, labels, blank, *form)

    def fit(self, call: Call) -> Handling:
        model, earlier = call.owner, self.fits.pop(id(call.owner), None)
        if call.labels is None and is_wrapper(model):
            return
        fit = self.planned_fit(model, call.table, call.labels)
        if hasattr(model, "transform") and call.labels is not None:
            fit = replace(fit, uses_labels=_estimators.learns_from_labels(model))
        if call.name == "partial_fit" or getattr(model, "warm_start", False):
            fit = added_to(earlier, fit) if earlier else fit
        elif len(call.args) + len(call.kwargs) > 2:
            fit = replace(fit, omissions=(Omission("fit_arguments", fit.name),))
        if not _estimators.is_search(model):
            yield None
            return self.keep(model, fit)
        yield (inside := Inside())
        if (best := getattr(model, "best_estimator_", None)) is not None:
            blank, omissions = _estimators.blank_copy(best), (Omission("search", fit.name),)
            fit = replace(fit, blank=blank, omissions=omissions)
            self.keep(best, replace(fit, name=name_of(best)))
        self.keep(model, fit)
        candidates, folds = len(model.cv_results_["params"]), len(inside.folds)
        tried = inside.verdicts[1 : 1 + candidates * folds]
        first = getattr(model, "best_index_", 0) * folds
        of_best = tried[first : first + folds] if len(tried) == candidates * folds else []
        self.ask_folds(fit, inside.folds, of_best, fit.rows)

    def keep(self, model: Any, fit: Fit) -> None:
        """A pipeline's steps may be used by themselves later."""
        *transformers, last = _estimators.steps_of(model)
        kept = [(model, fit), (last, fit)]
        for step in transformers:
            uses_labels = fit.labels is not None and _estimators.learns_from_labels(step)
            own = Fit(name_of(step), fit.place, fit.rows, fit.labels, uses_labels=uses_labels)
            kept.append((step, own))
        for estimator, own in kept:
            weakref.finalize(estimator, self.fits.pop, id(estimator), None)
            self.fits[id(estimator)] = own

    def fit_of(self, estimator: Any) -> Fit:
        if (fit := self.fits.get(id(estimator))) is not None:
            return fit
        name = name_of(estimator)
        if _estimators.needs_fit(estimator):
            return Fit(name, self.place(), NO_ROWS, doubt=Reason("fit_not_seen", name))
        self.keep(estimator, Fit(name, self.place(), NO_ROWS, None, _estimators.blank_copy(estimator)))
        return self.fits[id(estimator)]

    def transform(self, call: Call) -> Handling:
        if call.name == "transform":
            rows = self.tracker.follow(call.table)
            result = yield None
        else:
            self.fits.pop(id(call.owner), None)
            fit = self.planned_fit(call.owner, call.table, call.labels)
            uses_labels = call.labels is not None and _estimators.learns_from_labels(call.owner)
            rows, result = fit.rows, (yield None)
            self.keep(call.owner, replace(fit, uses_labels=uses_labels))
        made = keyed(result)
        if made and len(made.keys) == len(rows) and not self.tracker.is_unchanged(made, rows):
            step = Step(self.fit_of(call.owner), issparse(result))
            self.tracker.add(made, replace(rows, steps=(*rows.steps, step)))

    def resampling(self, call: Call) -> Handling:
        sampler, given = call.owner, keyed(call.table)
        fit = self.planned_fit(sampler, call.table, call.labels)
        result, labels = yield None
        made = keyed(result)
        if not (given and made) or self.tracker.is_unchanged(made, fit.rows):
            return
        messages = self.tracker.resampled(given, fit, made, getattr(sampler, "sample_indices_", None))
        drops_at_random = fit.name == "RandomUnderSampler" and not sampler.replacement
        fit = replace(fit, is_resampler=True, drops_at_random=drops_at_random)
        steps = (*fit.rows.steps, Step(fit, issparse(result)))
        self.tracker.add(made, Rows(messages, steps, fit.rows.side))
        if (labels := as_labels(labels)) is not None:
            self.tracker.labellings.append((messages, labels))

    def question(self, call: Call) -> Handling:
        model = call.owner
        if id(model) not in self.fits and is_wrapper(model):
            return
        fit, rows = self.fit_of(model), self.tracker.follow(call.table)
        result = yield (inside := Inside()) if call.name == "score" else None
        if fit.rows and fit.labels is None:
            return
        asked = Question(self.place(), fit, rows)
        if call.name == "score":
            asked.verdicts = first_of_length(inside.verdicts[0], len(rows))
            asked.labels = as_labels(call.labels)
        else:
            asked.verdicts = _estimators.verdicts_in(model, call.name, result)
            asked.is_implied, asked.is_piecemeal = call.name != "predict", len(rows) < FEW_ROWS
        if not any(extend(earlier, asked) for earlier in self.questions[-len(QUESTIONS) :]):
            self.questions.append(asked)

    def metric(self, call: Call) -> Handling:
        """It shows the true labels of the last question that had as many rows."""
        truth = as_labels(call.argument(0, "y_true", "y1"))
        said = as_labels(call.argument(1, "y_pred", "y2", "y_score"))
        yield None
        if truth is None:
            return
        fitting = [one for one in reversed(self.questions) if len(one.rows) == len(truth)]
        for asked in fitting if said is not None else ():
            # People also give the predictions first.
            for verdicts, labels in ((said, truth), (truth, said)):
                if np.array_equal(asked.verdicts, verdicts):
                    asked.labels = labels
                    return
        if fitting and fitting[0].is_implied:
            fitting[0].labels = truth
            if said is not None and "score" not in call.kwargs and not is_ranking(call.name):
                fitting[0].verdicts, fitting[0].has_own_threshold = said, True

    def cross_validation(self, call: Call) -> Handling:
        model, table = call.argument(0, "estimator"), call.argument(1, "X")
        fit = self.planned_fit(model, table, call.argument(2, "y"))
        yield (inside := Inside())
        if fit.labels is not None:
            self.ask_folds(fit, inside.folds, inside.verdicts[1:], None)

    def ask_folds(
        self, fit: Fit, folds: list[Fold], verdicts: list[list[Labels]], searched: Rows | None
    ) -> None:
        """`verdicts` has an entry for each fold, unless the fits were made elsewhere."""
        split = self.new_split(len(fit.rows))
        split.folds += [(as_positions(train), as_positions(test)) for train, test in folds]
        if len(verdicts) != len(folds):
            fit, verdicts = replace(fit, doubt=Reason("another_process")), [[] for _ in folds]
        for fold, ((train, test), heard) in enumerate(zip(split.folds, verdicts, strict=True)):
            labels = (None, None) if fit.labels is None else (fit.labels[train], fit.labels[test])
            own = replace(fit, rows=fit.rows.on(Side(split, fold, False)), labels=labels[0])
            rows, said = fit.rows.on(Side(split, fold, True)), first_of_length(heard, len(test))
            self.questions.append(Question(fit.place, own, rows, said, labels[1], searched=searched))

    def new_split(self, size: int) -> Split:
        return Split(self.place(), size, tuple(self.copying))

    def tables_among(self, arrays: list[Any]) -> list[tuple[Keyed, Rows]]:
        """Also notes any labels that stand beside them."""
        tables, columns = [], []
        for array in arrays:
            frame = _columns.as_frame(array) if _columns.is_frame(array) else None
            in_frame = [] if frame is None else text_columns(frame)
            tables += in_frame or filter(None, [keyed(array)])
            is_narrow = frame is not None and len(frame.columns) <= MOST_COLUMNS
            columns += [cells for _, cells in frame.items()] if frame is not None and is_narrow else [array]
        found = [(table, self.tracker.find(table)) for table in tables]
        for labels in map(as_labels, columns):
            if labels is not None and 2 * len(set(labels.tolist())) <= len(labels):
                self.tracker.labellings += [(rows.messages, labels) for _, rows in found]
        return found

    def train_test_split(self, call: Call) -> Handling:
        self.tables_among(list(call.args))
        yield (inside := Inside())
        split = self.new_split(length(call.args[0]))
        train, test = inside.picks[-2:]
        split.folds.append((as_positions(train), as_positions(test)))
        self.tracker.splits.append(split)

    def folds(self, call: Call) -> Handling:
        if is_called_by_splitter():
            return None
        self.tables_among([call.table, call.labels])
        split = self.new_split(length(call.table))
        self.tracker.splits.append(split)

        def note(fold: Fold) -> Fold:
            split.folds.append((as_positions(fold[0]), as_positions(fold[1])))
            return fold

        return map(note, (yield None))

    def draw(self, call: Call) -> Handling:
        tables = self.tables_among(list(call.args))
        yield (inside := Inside())
        positions = as_positions(inside.picks[-1])
        for table, rows in tables:
            drawn = replace(rows, messages=rows.messages[positions])
            self.tracker.remember(Keyed(table.keys[positions], table.width), drawn)
            if len(np.unique(positions)) < len(positions):
                self.copying.append(Copying(self.place(), drawn))


def is_wrapper(model: Any) -> bool:
    """A class of the script's own that may do all the work, splitting too, in its methods."""
    return _estimators.is_scripts_own(model) and not hasattr(model, "transform")


def is_ranking(metric: str) -> bool:
    return metric.startswith(("roc_", "average_", "log_")) or metric.endswith("_curve")


def is_called_by_splitter() -> bool:
    """As `RepeatedKFold` calls `KFold`, once its own `split` has returned."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return frame is not None and frame.f_code.co_name == "split" and "self" in frame.f_code.co_varnames


def added_to(earlier: Fit, batch: Fit) -> Fit:
    rows = replace(batch.rows, messages=np.concatenate([earlier.rows.messages, batch.rows.messages]))
    both = [one for one in (earlier.labels, batch.labels) if one is not None]
    labels = np.concatenate(both) if len(both) == 2 else None
    return replace(earlier, rows=rows, labels=labels, omissions=(Omission("batches", batch.name),))


def extend(earlier: Question, asked: Question) -> bool:
    """Adds `asked` to `earlier`, if a loop asks about a few rows at a time."""
    is_same_call = (earlier.fit, earlier.place) == (asked.fit, asked.place)
    if not (is_same_call and earlier.is_piecemeal and asked.is_piecemeal):
        return False
    messages = np.append(earlier.rows.messages, asked.rows.messages)
    earlier.rows = Rows(messages, earlier.rows.steps)
    both = [one.verdicts for one in (earlier, asked) if one.verdicts is not None]
    earlier.verdicts = np.concatenate(both) if len(both) == 2 else None
    return True


def as_positions(picked: Any) -> Any:
    picked = np.array(picked)
    return np.flatnonzero(picked) if picked.dtype == bool else picked.astype(np.intp)


def first_of_length(heard: list[Labels], rows: int) -> Labels | None:
    return next((verdicts for verdicts in heard if len(verdicts) == rows), None)
