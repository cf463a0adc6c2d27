"""`%load_ext spamlab`: shows each finding under the cell whose score it affects."""

import sys
from collections.abc import Hashable
from typing import Any

from IPython.display import display

from ._session import Session


def load(shell: Any) -> None:
    if Session.current is not None:
        return
    session = Session(shell.user_ns, shell)
    # Running a cell again clears its output, so its findings are then shown again.
    shown_under: dict[Hashable, str] = {}

    def after_cell(result: Any) -> None:
        cell = getattr(result.info, "cell_id", None) or result.info.raw_cell
        try:
            with session.observer.paused():
                report = session.reporter.report(
                    lambda entry: bool(entry.findings),
                    lambda key: shown_under.setdefault(key, cell) == cell,
                )
        except Exception as error:
            print(f"spamlab could not check this cell: {error!r}", file=sys.stderr)
        else:
            if report is not None:
                display(report)  # type: ignore[no-untyped-call]

    shell.events.register("post_run_cell", after_cell)
