"""`%load_ext spamlab`: shows a report under each cell that has a score."""

import sys
from collections.abc import Hashable
from typing import Any

from IPython.display import display

from .._results import Result
from ._entries import Entry, Role, quoted_among
from ._session import Session
from ._view import findings_in, result_of


class Notebook:
    def __init__(self, shell: Any) -> None:
        self.session = Session(shell.user_ns, shell)
        # Running a cell again clears its output, so its notes are then shown again.
        self.shown_under: dict[Hashable, str] = {}
        # The displays that accuse a training score, with their cell and their scores.
        self.accusing: list[tuple[Any, str, list[Entry]]] = []

    def after_cell(self, result: Any) -> None:
        cell = getattr(result.info, "cell_id", None) or result.info.raw_cell
        try:
            with self.session.observer.paused():
                self.show_news(cell)
        except Exception as error:
            print(f"spamlab could not check this cell: {error!r}", file=sys.stderr)

    def show_news(self, cell: str) -> None:
        entries = self.session.news(is_finished=False)
        for cleared in [shown for shown in self.accusing if not accuses_training(shown[2])]:
            self.accusing.remove(cleared)
            cleared[0].update(self.report(*cleared[1:]))
        if any(entry.role in (Role.CLAIM, Role.TRAINING_SCORE) for entry in entries):
            handle = display(self.report(cell, entries), display_id=True)  # type: ignore[no-untyped-call]
            self.accusing += [(handle, cell, entries)] * accuses_training(entries)

    def report(self, cell: str, entries: list[Entry]) -> Result:
        if (quoted := quoted_among(entries)) and quoted.leaks:
            self.session.redo(quoted)
        findings = [
            finding
            for finding in findings_in(entries)
            if self.shown_under.setdefault(finding.key, cell) == cell or finding.inflates
        ]
        return result_of(entries, findings, [])


def accuses_training(entries: list[Entry]) -> bool:
    return any(entry.is_on_training and entry.role is Role.CLAIM for entry in entries)


def load(shell: Any) -> None:
    if Session.current is None:
        shell.events.register("post_run_cell", Notebook(shell).after_cell)
