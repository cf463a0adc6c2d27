"""Notes each fit, transformation and question that the script makes."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from scipy.sparse import issparse

from .._estimator import name_of
from . import _estimators
from ._estimators import as_labels
from ._fits import Fits, added_to
from ._keys import keyed
from ._matching import side_with
from ._observer import FITS, QUESTIONS, Call, Fold, Handling, Inside
from ._places import PLACES, current_variables
from ._records import (
    FEW_ROWS,
    NO_ROWS,
    Fit,
    Labels,
    Place,
    Question,
    Reason,
    Rows,
    Side,
    failure,
    joined,
)
from ._rows import Tracker
from ._splits import Splits
from ._taps import CROSS_VALIDATIONS, METRICS, RANKINGS, TRANSFORMS

ANOTHER_PROCESS = Reason(
    "The models were fitted in another process or thread. Remove n_jobs= to have them checked.",
    allows_redoing=True,
)
UNSEEN_MODEL = Reason("No model was seen to give these verdicts, so its training is not checked.")


class Recorder:
    """No method may be called `fit`, or this class would be tapped too."""

    def __init__(self) -> None:
        self.tracker = Tracker()
        self.questions: list[Question] = []
        self.fits, self.splits = Fits(self.tracker), Splits(self.tracker)

    def handle(self, call: Call) -> Handling:
        handlers = {
            FITS: self.fitting,
            TRANSFORMS: self.transformation,
            (*QUESTIONS, "score"): self.question,
            CROSS_VALIDATIONS: self.cross_validation,
            METRICS: self.metric,
            ("resample", "shuffle"): self.splits.draw,
            ("fit_resample",): self.resampling,
            ("train_test_split",): self.splits.train_test_split,
            ("split",): self.splits.folds,
        }
        for names, handler in handlers.items():
            if call.name in names:
                return (yield from handler(call))
        # The calls inside any other tapped function are hidden.
        yield None

    def fail(self, call: Call, error: Exception) -> None:
        """Whatever depends on this call is then unchecked."""
        self.fits.forget(call.owner)
        if call.name in (*QUESTIONS, "score", *CROSS_VALIDATIONS):
            model, place = call.owner or call.argument(0, "estimator"), PLACES.here()
            fit = Fit(name_of(model), place, NO_ROWS, doubt=failure(error))
            self.questions.append(Question(place, fit, NO_ROWS))

    def fitting(self, call: Call) -> Handling:
        model, earlier = call.owner, self.fits.forget(call.owner)
        if call.labels is None and is_wrapper(model):
            return
        fit = self.fits.planned(model, call.table, call.labels)
        if call.name == "partial_fit" or getattr(model, "warm_start", False):
            fit = added_to(earlier, fit) if earlier else fit
        elif len(call.args) + len(call.kwargs) > 2:
            fit = replace(fit, omissions=(f"the extra arguments to {fit.name}'s fit",))
        if not _estimators.is_search(model):
            yield None
            return self.fits.keep(model, fit)
        yield (inside := Inside())
        if (best := getattr(model, "best_estimator_", None)) is not None:
            omissions = (f"{fit.name}'s search, whose best settings are kept",)
            fit = replace(fit, blank=_estimators.blank_copy(best), omissions=omissions)
            self.fits.keep(best, replace(fit, name=name_of(best)))
        self.fits.keep(model, fit)
        candidates, folds = len(model.cv_results_["params"]), len(inside.folds)
        tried = inside.verdicts[1 : 1 + candidates * folds]
        first = getattr(model, "best_index_", 0) * folds
        of_best = tried[first : first + folds] if len(tried) == candidates * folds else []
        self.ask_folds(fit, inside.folds, of_best, fit.rows)

    def transformation(self, call: Call) -> Handling:
        if call.name == "transform":
            if self.fits.has_separate_steps(call.owner):
                return
            rows = self.tracker.follow(call.table)
            result = yield None
        else:
            self.fits.forget(call.owner)
            fit = self.fits.planned(call.owner, call.table, call.labels)
            rows, result = fit.rows, (yield None)
            self.fits.keep(call.owner, fit)
        made = keyed(result)
        if made and len(made.keys) == len(rows) and not self.tracker.is_unchanged(made, rows):
            step = self.fits.of(call.owner)
            self.tracker.add(made, replace(rows, steps=(*rows.steps, step)))
            self.tracker.give_sparse.update([step] * issparse(result))

    def resampling(self, call: Call) -> Handling:
        sampler, given = call.owner, keyed(call.table)
        fit = self.fits.planned(sampler, call.table, call.labels)
        result, labels = yield None
        made = keyed(result)
        if not (given and made) or self.tracker.is_unchanged(made, fit.rows):
            return
        picks = getattr(sampler, "sample_indices_", None)
        messages = self.tracker.resampled(given, fit, made, picks)
        drops_at_random = fit.name == "RandomUnderSampler" and not sampler.replacement
        drops_rows = not np.isin(fit.rows.messages, messages).all()
        step = replace(
            fit, is_resampler=True, drops_rows=drops_rows, drops_at_random=drops_at_random
        )
        self.tracker.add(made, Rows(messages, tuple(step.with_steps), fit.rows.side))
        if (labels := as_labels(labels)) is not None:
            self.tracker.labellings.append((messages, labels))

    def question(self, call: Call) -> Handling:
        model = call.owner
        if (model not in self.fits and is_wrapper(model)) or self.fits.has_separate_steps(model):
            return
        fit, rows = self.fits.of(model), self.tracker.follow(call.table, call.labels)
        result = yield (inside := Inside()) if call.name == "score" else None
        if fit.rows and fit.labels is None:
            return
        asked = Question(PLACES.here(), fit, rows)
        if call.name == "score":
            asked.verdicts = first_of_length(inside.verdicts[0], len(rows))
            asked.labels = as_labels(call.labels)
        else:
            asked.verdicts = _estimators.verdicts_in(model, call.name, result)
            asked.is_implied = call.name != "predict" or asked.verdicts is None
            asked.is_piecemeal = len(rows) < FEW_ROWS
        if not any(extend(earlier, asked) for earlier in self.questions[-len(QUESTIONS) :]):
            self.questions.append(replace(asked, variables=current_variables()))

    def metric(self, call: Call) -> Handling:
        """It shows the true labels of the last question that had as many rows."""
        given = [call.argument(0, "y_true", "y1"), call.argument(1, "y_pred", "y2", "y_score")]
        truth, said = map(as_labels, given)
        yield None
        if truth is None:
            return
        fitting = [one for one in reversed(self.questions) if len(one.rows) == len(truth)]
        # People also give the predictions first.
        orders = [] if said is None else [(said, truth, given[0]), (truth, said, given[1])]
        for asked, (verdicts, labels, as_given) in product(fitting, orders):
            if (own := in_names_of(asked.verdicts, verdicts, labels)) is not None:
                asked.labels, asked.rows = own, self.tracker.matched(asked.rows, as_given)
                return
        if fitting and (asked := fitting[0]).is_implied and not asked.has_own_threshold:
            asked.labels, asked.rows = truth, self.tracker.matched(asked.rows, given[0])
            if said is not None and "score" not in call.kwargs and call.name not in RANKINGS:
                asked.verdicts, asked.has_own_threshold = said, True
            return
        for verdicts, labels, _ in orders:
            side = side_with(labels, self.tracker.splits)
            if side and any(one.is_test for one in side.rows.sides):
                self.questions.append(of_unseen_model(PLACES.here(), side, verdicts, labels))
                return

    def cross_validation(self, call: Call) -> Handling:
        model, table = call.argument(0, "estimator"), call.argument(1, "X")
        fit = self.fits.planned(model, table, call.argument(2, "y"))
        yield (inside := Inside())
        if fit.labels is not None:
            self.ask_folds(fit, inside.folds, inside.verdicts[1:], None)

    def ask_folds(
        self, fit: Fit, folds: list[Fold], verdicts: list[list[Labels]], searched: Rows | None
    ) -> None:
        """`verdicts` has an entry for each fold, unless the fits were made elsewhere."""
        split = self.splits.new(fit.rows)
        if len(verdicts) != len(folds):
            fit, verdicts = replace(fit, doubt=ANOTHER_PROCESS), [[] for _ in folds]
        for fold, heard in enumerate(verdicts):
            split.add(folds[fold])
            train, test = split.folds[fold]
            labels = (None, None) if fit.labels is None else (fit.labels[train], fit.labels[test])
            own = replace(fit, rows=Side(split, fold, False).rows, labels=labels[0])
            rows, said = Side(split, fold, True).rows, first_of_length(heard, len(test))
            self.questions.append(
                Question(
                    fit.place,
                    own,
                    rows,
                    said,
                    labels[1],
                    searched=searched,
                    variables=split.variables,
                )
            )


def of_unseen_model(
    place: Place, side: Side, verdicts: Labels | None = None, labels: Labels | None = None
) -> Question:
    """For a model without `fit` and `predict`, of which only the split and the verdicts show."""
    fit = Fit("Your model", place, NO_ROWS, doubt=UNSEEN_MODEL)
    return Question(place, fit, side.rows, verdicts, labels)


def is_wrapper(model: Any) -> bool:
    """A class of the script's own that may do all the work, splitting too, in its methods."""
    return _estimators.is_scripts_own(model) and not hasattr(model, "transform")


def in_names_of(verdicts: Labels | None, said: Labels, labels: Labels) -> Labels | None:
    """If `said` are `verdicts`, perhaps renamed: `labels` with that renaming undone."""
    if verdicts is None or len(verdicts) != len(said):
        return None
    if np.array_equal(verdicts, said):
        return labels
    pairs = set(zip(said.tolist(), verdicts.tolist(), strict=True))
    names, own = dict(pairs), set(verdicts.tolist())
    is_renaming = len(pairs) == len(names) == len(own) and own.isdisjoint(names)
    is_known = is_renaming and names.keys() >= set(labels.tolist())
    return np.array([names[label] for label in labels.tolist()]) if is_known else None


def extend(earlier: Question, asked: Question) -> bool:
    """Adds `asked` to `earlier`, if a loop asks about a few rows at a time."""
    is_same_call = (earlier.fit, earlier.place) == (asked.fit, asked.place)
    if not (is_same_call and earlier.is_piecemeal and asked.is_piecemeal):
        return False
    messages = np.append(earlier.rows.messages, asked.rows.messages)
    earlier.rows = Rows(messages, earlier.rows.steps)
    earlier.verdicts = joined(earlier.verdicts, asked.verdicts)
    return True


def first_of_length(heard: list[Labels], rows: int) -> Labels | None:
    return next((verdicts for verdicts in heard if len(verdicts) == rows), None)
