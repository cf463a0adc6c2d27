"""Mends a call of `train_test_split` where it stands, and works out its new sides."""

import ast
from collections.abc import Callable
from numbers import Integral
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn import model_selection

from .. import _columns, _splitting
from ._editing import Edit, Statement, expression, set_keywords
from ._findings import Finding
from ._judge import Judgement
from ._naming import UnwritableError, Writer, name_of_texts, names_of_mail
from ._records import Numbers
from ._replay import Plan, Replay


class Resplit:
    def __init__(self, judged: Judgement, leaks: list[Finding]) -> None:
        split = judged.split
        if split is None or not split.arrays or judged.is_on_training:
            raise UnwritableError
        self.judged, self.split, self.statement = judged, split, Statement(split.place)
        self.call = self.statement.call_of("train_test_split")
        self.arrays, self.settings = list(split.arrays), dict(split.settings)
        self.messages = split.rows.messages
        # The steps that move to after the split.
        leaky = {leak.step for leak in leaks if leak.step}
        self.moved = split.rows.steps if leaky else ()
        if not leaky <= set(self.moved):
            raise UnwritableError
        is_repeatable = isinstance(self.settings.get("random_state"), Integral)
        has_copies = any(leak.step is None or leak.step.is_resampler for leak in leaks)
        self.keeps_families = has_copies or not is_repeatable
        self.edit = self.edited()

    def edited(self) -> Edit:
        writer, as_written = Writer(self.split.variables), ast.unparse(self.call)
        below = self.move_steps(writer) if self.moved else []
        if self.keeps_families:
            self.keep_families()
            splits = self.judged.tracker.splits
            is_last = not any(later.arrays for later in splits[splits.index(self.split) + 1 :])
            is_unchanged = ast.unparse(self.call) == as_written
            if is_last and is_unchanged and as_written.startswith("train_test_split("):
                return self.statement.preceded_by(["from spamlab import train_test_split"])
            self.call.func = expression("spamlab.train_test_split")
            writer.imports.add("import spamlab")
        return self.statement.rewritten(sorted(writer.imports), below)

    def texts(self) -> list[Any]:
        return self.judged.tracker.texts_of(self.messages)

    def keep_families(self) -> None:
        self.drop_setting("shuffle")
        if not isinstance(self.settings.get("random_state", 0), Integral):
            self.drop_setting("random_state")
        try:
            _splitting.table_to_split(self.arrays[0], "texts", None, None)
        except (TypeError, ValueError):
            name = name_of_texts(self.texts(), self.split.variables)
            set_keywords(self.call, groups=f"spamlab.groups({name})")
            self.settings["groups"] = _splitting.groups(self.texts())

    def drop_setting(self, name: str) -> None:
        set_keywords(self.call, **{name: None})
        self.settings.pop(name, None)

    def move_steps(self, writer: Writer) -> list[str]:
        """Splits the texts, and returns the lines that make the features of each side."""
        targets = getattr(getattr(self.statement.node, "targets", [None])[0], "elts", [])
        is_divided_again = self.judged.fit.rows.sides[-1].split is not self.split
        if len(targets) != 4 or is_divided_again or self.judged.has_own_features:
            raise UnwritableError
        if self.moved[0].took_frame or self.moved[0].is_resampler:
            raise UnwritableError
        if any(step.is_resampler for step in self.moved):
            self.messages = self.split.rows.before_resampling().messages
            self.arrays = [self.texts(), Replay(self.judged).labels(self.messages).tolist()]
            mail = list(zip(*self.arrays, strict=True))
            self.call.args = list(map(expression, names_of_mail(mail, self.split.variables)))
            self.drop_setting("stratify")
            self.keeps_families = True
        else:
            self.arrays[0] = self.texts()
            self.call.args[0] = expression(name_of_texts(self.texts(), self.split.variables))
        train, test, labels, _ = map(ast.unparse, targets)
        lines, is_dense = [], [step.took_dense for step in self.moved[1:]]
        is_dense.append(
            _columns.is_matrix(self.split.arrays[0]) and not issparse(self.split.arrays[0])
        )
        for step, is_made_dense in zip(self.moved, is_dense, strict=True):
            names = (name for name, value in writer.variables.items() if id(value) == step.address)
            if (name := next(names, "step")) == "step":
                lines.append(f"step = {writer.value(step.blank)}")
            if step.is_resampler:
                lines.append(f"{train}, {labels} = {name}.fit_resample({train}, {labels})")
            else:
                given, end = f"{train}, {labels}" if step.uses_labels else train, ""
                if is_made_dense and step in self.judged.tracker.give_sparse:
                    end = ".toarray()"
                lines.append(f"{train} = {name}.fit_transform({given}){end}")
                lines.append(f"{test} = {name}.transform({test}){end}")
        return lines

    def plan(self, replay: Replay) -> Plan:
        splitter = _splitting if self.keeps_families else model_selection
        sides = divided(self.messages, splitter.train_test_split, self.arrays, self.settings)
        judged, followed = self.judged, []
        ends = [judged.training_side(judged.asked), judged.asked.rows]
        # Texts that were cleaned after the split are other messages to us.
        as_given = {
            before: after
            for rows in ends
            if rows.side and len(rows.side.positions) == len(rows)
            for before, after in zip(rows.side.rows, rows, strict=True)
        }
        for messages, rows in zip(sides, ends, strict=True):
            splits = [side.split for side in rows.sides]
            for later in rows.sides[splits.index(self.split) + 1 :]:
                settings = dict(later.split.settings)
                if settings.get("stratify") is not None:
                    settings["stratify"] = replay.labels(messages)
                messages = divided(messages, model_selection.train_test_split, [], settings)[
                    later.is_test
                ]
            followed.append(np.array([as_given.get(message, message) for message in messages]))
        own = judged.fit.rows.steps
        early = [step for step in own if judged.saw_the_test(step) and step not in self.moved]
        steps = [step for step in own if not (step.is_resampler and step in early)]
        pairs = zip(steps, judged.asked.rows.steps, strict=False)
        again = [step for step, twin in pairs if twin is not step and judged.saw_the_test(twin)]
        return Plan(judged.fit, followed[0], followed[1], steps, early, again, is_exact=True)


def divided(
    messages: Numbers, splitter: Callable[..., Any], arrays: list[Any], settings: dict[str, Any]
) -> list[Numbers]:
    """The messages are given three dimensions, so that they are not taken for labels."""
    return [side.ravel() for side in splitter(*arrays, messages[:, None, None], **settings)[-2:]]
