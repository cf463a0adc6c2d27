"""What is noted while a script runs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.intp]
Labels: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]
Variables: TypeAlias = dict[str, Any]

# Fewer rows than this are examples to try a model on, unless the script scores them.
FEW_ROWS = 20


@dataclass(frozen=True)
class Place:
    line: int
    # All of the script, or of the cell.
    code: str
    cell: int | None = None
    # For a file that the script imports.
    file: str | None = None
    # The number that a saved notebook shows beside the cell.
    saved_as: int | None = None

    @property
    def source(self) -> str:
        return "".join(self.code.split("\n")[self.line - 1 : self.line]).strip()

    def __str__(self) -> str:
        if self.cell is None:
            return f"{self.file}, line {self.line}" if self.file else f"line {self.line}"
        is_renumbered = self.saved_as not in (None, self.cell)
        return f"cell {self.cell}" + f" (saved as [{self.saved_as}])" * is_renumbered

    def as_json(self) -> dict[str, Any]:
        """As the report's JSON has it."""
        return {
            key: value for key, value in vars(self).items() if value is not None and key != "code"
        }


# The cell or the line of a script that raised, and its error.
Failure: TypeAlias = tuple[Place, BaseException]


def described(error: BaseException) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "It was stopped by Ctrl-C or by the time limit."
    return f"{type(error).__name__}: {' '.join(str(error).split())}"


@dataclass(frozen=True)
class Reason:
    """Why a score cannot be checked or redone."""

    sentence: str
    # Whether the steps themselves are known, so that they can be redone all the same.
    allows_redoing: bool = False


def failure(error: Exception) -> Reason:
    return Reason(f"spamlab met an error: {described(error)}")


@dataclass(eq=False)
class Split:
    """One call of a splitter, with the training and test positions of each fold so far."""

    place: Place
    # What it divides.
    rows: Rows
    earlier_copying: tuple[Fit, ...]
    # The script's, as they were then.
    variables: Variables
    folds: list[tuple[Numbers, Numbers]] = field(default_factory=list)
    # Each column beside the rows that may be their labels.
    labellings: list[Labels] = field(default_factory=list)
    # What `train_test_split` was given.
    arrays: list[Any] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)

    def add(self, fold: Any) -> Any:
        """Hands the fold on as it is, so that a splitter's folds can be noted as they pass."""
        train, test = map(as_positions, fold)
        self.folds.append((train, test))
        return fold


@dataclass(frozen=True)
class Side:
    split: Split
    fold: int
    is_test: bool

    @property
    def positions(self) -> Numbers:
        return self.split.folds[self.fold][self.is_test]

    @property
    def rows(self) -> Rows:
        return self.split.rows.on(self)

    @property
    def opposite(self) -> Side:
        return replace(self, is_test=not self.is_test)


@dataclass(frozen=True, eq=False)
class Rows:
    """Which message each row of a table stands for, and how the table was made."""

    messages: Numbers
    steps: tuple[Fit, ...] = ()
    # Of the last split that it went through.
    side: Side | None = None

    def __len__(self) -> int:
        return len(self.messages)

    def __iter__(self) -> Iterator[int]:
        yield from self.messages.tolist()

    def on(self, side: Side) -> Rows:
        return replace(self, messages=self.messages[side.positions], side=side)

    @property
    def sides(self) -> list[Side]:
        """Of each split that it went through, in order."""
        return [*self.side.split.rows.sides, self.side] if self.side else []

    def before_resampling(self) -> Rows:
        return next((step.rows for step in self.steps if step.is_resampler), self)


NO_ROWS = Rows(np.arange(0))


@dataclass(frozen=True, eq=False)
class Fit:
    """One fit of a model, a transformer or a resampler."""

    name: str
    place: Place
    rows: Rows
    labels: Labels | None = None
    # A copy from before the fit, if one can be made.
    blank: Any = None
    # The `id` of the script's estimator, by which its variable is found.
    address: int | None = None
    took_dense: bool = False
    took_text: bool = False
    took_frame: bool = False
    uses_labels: bool = False
    is_resampler: bool = False
    drops_rows: bool = False
    # It only drops rows, and by chance alone.
    drops_at_random: bool = False
    # Why it may have learned from more than `rows`.
    doubt: Reason | None = None
    # What redoing it leaves out, each as a phrase.
    omissions: tuple[str, ...] = ()
    # It went on from an earlier fit.
    is_in_batches: bool = False

    @property
    def with_steps(self) -> list[Fit]:
        return [*self.rows.steps, self]

    def is_like(self, other: Fit) -> bool:
        """The same kind of model, or a pipeline that joins the other and its steps."""
        names = {" + ".join(step.name for step in one.with_steps) for one in (self, other)}
        return self.name == other.name or len(names) == 1

    def is_same(self, other: Fit) -> bool:
        """A search and its best estimator share one fit."""
        return self.place == other.place and self.rows is other.rows and self.blank is other.blank


@dataclass(eq=False)
class Question:
    """A model was asked about some rows."""

    place: Place
    fit: Fit
    rows: Rows
    verdicts: Labels | None = None
    # Where the script scored them against labels, and those were seen.
    labels: Labels | None = None
    # The verdicts were worked out from probabilities or scores.
    is_implied: bool = False
    has_own_threshold: bool = False
    # It was asked a few rows at a time, in a loop.
    is_piecemeal: bool = False
    # For a fold of a search: all the rows that were searched on.
    searched: Rows | None = None
    # The script's, as they were then.
    variables: Variables = field(default_factory=dict)

    @property
    def were_trained_on(self) -> Flags:
        return np.isin(self.rows.messages, self.fit.rows.messages)


def as_positions(picked: Any) -> Numbers:
    array = np.array(picked)
    return np.flatnonzero(array) if array.dtype == bool else array.astype(np.intp)


def by_message(messages: Numbers, labels: Labels) -> dict[int, Any]:
    return dict(zip(messages.tolist(), labels.tolist(), strict=True))


def joined(first: Labels | None, second: Labels | None) -> Labels | None:
    return None if first is None or second is None else np.concatenate([first, second])
