"""Decides which calls are recorded, and keeps our own failures from reaching the script."""

import inspect
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import get_ident
from typing import Any, TypeAlias

from ._estimators import verdicts_in
from ._records import Labels, Numbers

FITS = ("fit", "partial_fit")
QUESTIONS = ("predict", "predict_proba", "predict_log_proba", "decision_function")
Fold: TypeAlias = tuple[Numbers, Numbers]


@dataclass(frozen=True)
class Call:
    name: str
    # The object whose method it is, or `None` for a function.
    owner: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def argument(self, position: int, *names: str) -> Any:
        if position < len(self.args):
            return self.args[position]
        return next((self.kwargs[name] for name in names if name in self.kwargs), None)

    @property
    def table(self) -> Any:
        return self.argument(0, "X", "raw_documents", *self.kwargs)

    @property
    def labels(self) -> Any:
        return self.argument(1, "y", "Y", "labels")


@dataclass
class Inside:
    """What goes on inside a call that splits, fits or asks models by itself."""

    # The positions that each array was indexed with.
    picks: list[Any] = field(default_factory=list)
    folds: list[Fold] = field(default_factory=list)
    # For each fit, the verdicts that followed it. The first list is from before any fit.
    verdicts: list[list[Labels]] = field(default_factory=lambda: [[]])

    def handle(self, call: Call) -> "Handling":
        if call.name == "_safe_indexing":
            self.picks.append(call.argument(1, "indices"))
        elif call.name == "split":
            return None if is_called_by_splitter() else map(self.note_fold, (yield None))
        elif call.name in QUESTIONS:
            verdicts = verdicts_in(call.owner, call.name, (yield None))
            if verdicts is not None:
                self.verdicts[-1].insert(0 if call.name == "predict" else 1, verdicts)
        elif call.name != "score":
            self.verdicts += [[]] if call.name == "fit" else []
            yield None
        return None

    def note_fold(self, fold: Fold) -> Fold:
        self.folds.append(fold)
        return fold


def is_called_by_splitter() -> bool:
    """As `RepeatedKFold` calls `KFold`, once its own `split` has returned."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        frame = frame.f_back
    return bool(frame and frame.f_code.co_name == "split" and "self" in frame.f_code.co_varnames)


# Runs up to its `yield` before the call, and is then sent the result. It yields an `Inside` to
# learn what the call does, and may return a stand-in for the result. If it never yields, the calls
# inside this one are handled as if the script had made them.
Handling: TypeAlias = Generator[Inside | None, Any, Any]


@dataclass
class Observer:
    handle: Callable[[Call], Handling]
    fail: Callable[[Call, Exception], None]
    forget: Callable[[Any], object]
    thread: int = field(default_factory=get_ident)
    open_calls: list[Inside | None] = field(default_factory=list)

    def is_listening(self) -> bool:
        return get_ident() == self.thread and self.open_calls[-1:] != [None]

    def note_any_unseen_fit(self, method: str, estimator: Any) -> None:
        """What another thread fits it on is unknown."""
        if method.startswith(FITS) and get_ident() != self.thread:
            self.forget(estimator)

    @contextmanager
    def paused(self) -> Iterator[None]:
        self.open_calls.append(None)
        try:
            yield
        finally:
            self.open_calls.pop()

    def begin(
        self, name: str, owner: Any, args: tuple[Any, ...], kwargs: dict[str, Any] | None
    ) -> Callable[..., Any] | None:
        """Returns what to call when the call ends: with its result, or with none if it raised."""
        self.note_any_unseen_fit(name, owner)
        if not self.is_listening():
            return None
        call, outer = Call(name, owner, args, kwargs or {}), self.open_calls[-1:]
        handling = outer[0].handle(call) if outer and outer[0] else self.handle(call)
        is_over, inside = self.advance(call, handling, None)
        if is_over:
            return None
        self.open_calls.append(inside)

        def end(*result: Any) -> Any:
            self.open_calls.pop()
            if not result:
                return None
            _, stand_in = self.advance(call, handling, result[0])
            return result[0] if stand_in is None else stand_in

        return end

    def advance(self, call: Call, handling: Handling, sent: Any) -> tuple[bool, Any]:
        """Whether the handling is over, and what it yielded or returned."""
        with self.paused():
            try:
                return False, handling.send(sent)
            except StopIteration as stop:
                return True, stop.value
            except Exception as error:
                with suppress(Exception):
                    self.fail(call, error)
                # The calls inside a failed one are not handled either.
                return False, None
