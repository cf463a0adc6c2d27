"""Chooses the smallest change to the script that mends a score's leaks, and scores it."""

from contextlib import suppress
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from sklearn.preprocessing import FunctionTransformer

from .._checks import evaluate
from .._splitting import SeparatedKFold, groups
from . import _causes
from ._claimed import Answers, Report
from ._editing import Edit, Statement, set_keywords
from ._estimators import steps_of
from ._findings import Finding
from ._judge import Judgement
from ._naming import UnwritableError, Writer, dense, name_of_texts, names_of_mail
from ._records import Fit, Numbers
from ._replay import Plan, Replay
from ._resplit import Resplit
from ._taps import CROSS_VALIDATIONS

# The edit to paste, and what the script then scores, if its model can be trained again.
Fix: TypeAlias = tuple[Edit | None, Report | None]


def fix_for(judged: Judgement, leaks: list[Finding], replay: Replay | None) -> Fix:
    if any(leak.cause.advice == _causes.LEAVE_OUT_LABELS for leak in leaks):
        return None, None
    for attempt in (with_new_split, with_new_folds, with_new_score):
        with suppress(UnwritableError, SyntaxError):
            return attempt(judged, leaks, replay)
    return None, None


def with_new_split(judged: Judgement, leaks: list[Finding], replay: Replay | None) -> Fix:
    resplit, report = Resplit(judged, leaks), None
    # The fix still holds if some message's label or features were never seen.
    with suppress(KeyError, ValueError):
        report = report_on(replay, [resplit.plan(replay)]) if replay else None
    return resplit.edit, report


def with_new_folds(judged: Judgement, leaks: list[Finding], replay: Replay | None) -> Fix:
    split, folds = judged.split, len(judged.score)
    if split is None or replay is None or any(leak.step for leak in leaks):
        raise UnwritableError
    statement, texts = Statement(split.place), judged.tracker.texts_of(split.rows)
    call, families = statement.call_of(*CROSS_VALIDATIONS), None
    if not judged.fit.took_text:
        families = f"spamlab.groups({name_of_texts(texts, split.variables)})"
    del call.args[3:]
    set_keywords(call, cv=f"spamlab.SeparatedKFold({folds})", groups=families)
    messages, steps = split.rows.messages, [s for s in split.rows.steps if not s.is_resampler]
    data, own_groups = (np.zeros((len(texts), 1)), groups(texts)) if families else (texts, None)
    plans = [
        Plan(judged.fit, messages[train], messages[test], steps, steps, is_exact=True)
        for train, test in SeparatedKFold(folds).split(data, replay.labels(messages), own_groups)
    ]
    return statement.rewritten(["import spamlab"], []), report_on(replay, plans)


def report_on(replay: Replay, plans: list[Plan]) -> Report:
    return replay.judged.claim.report(Answers.of(map(replay.run, plans)))


def with_new_score(judged: Judgement, _: list[Finding], replay: Replay | None) -> Fix:
    """Where the script's own split cannot be mended, the same steps are scored beside it."""
    first = next(fit for fit in judged.fit.with_steps if not fit.is_resampler)
    if replay is None or first.took_frame or judged.has_own_features:
        raise UnwritableError
    steps, writer = steps_in_order(first, judged), Writer(judged.asked.variables)
    has_sampler = any(hasattr(step, "fit_resample") for step in steps)
    module = "imblearn.pipeline" if has_sampler else "sklearn.pipeline"
    model, code = steps[0], ", ".join(map(writer.value, steps))
    if len(steps) > 1:
        join = import_module(module).make_pipeline
        model, code = join(*steps), f"{writer.name(join)}({code})"
    messages, texts, labels = all_the_mail(replay)
    lines = [
        "import pandas, spamlab",
        *sorted(writer.imports),
        f"mended = {code}",
        f"all_mail = pandas.DataFrame(dict(text=[{texts}], label=[{labels}]))",
        "# Report this score, and delete your own.",
        "print(spamlab.evaluate(mended, all_mail).accuracy)",
    ]
    mail = {"text": judged.tracker.texts_of(messages), "label": replay.labels(messages)}
    edit = Statement(judged.asked.place).preceded_by(lines)
    return edit, evaluate(model, pd.DataFrame(mail)).to_dict()


def all_the_mail(replay: Replay) -> tuple[Numbers, str, str]:
    """With the code for its texts and its labels: in one piece, or else as the two sides."""
    asked = replay.judged.asked
    sides = [
        replay.usable(rows.before_resampling().messages) for rows in (asked.fit.rows, asked.rows)
    ]
    wholes = [
        [replay.usable(side.split.rows.before_resampling().messages)] for side in asked.rows.sides
    ]
    joined = [sides[:1]] if replay.judged.is_on_training else [[np.concatenate(sides)], sides]
    for parts in wholes + joined:
        with suppress(UnwritableError):
            mails = [
                [(replay.tracker.texts[one], replay.label_of[one]) for one in part]
                for part in parts
            ]
            named = [names_of_mail(mail, asked.variables) for mail in mails]
            texts, labels = (", ".join(f"*{name}" for name in n) for n in zip(*named, strict=True))
            return np.concatenate(parts), texts, labels
    raise UnwritableError


def steps_in_order(first: Fit, judged: Judgement) -> list[Any]:
    """`first` takes the texts. A resampler cannot, in a pipeline, so it comes after."""
    fits = judged.fit.with_steps
    steps: list[Any] = []
    is_sparse = False
    for fit in sorted(fits, key=lambda fit: fit is not first):
        if is_sparse and fit.took_dense:
            steps.append(FunctionTransformer(dense))
        steps += steps_of(fit.blank)
        if not (fit.is_resampler and fit.took_text):
            is_sparse = fit in judged.tracker.give_sparse or (
                fit.is_resampler and not fit.took_dense
            )
    if first is fits[-1] and len(fits) > 1:
        # The model is a whole pipeline, and the resamplers belong before its last step.
        steps.append(steps.pop(len(steps_of(first.blank)) - 1))
    return steps
