"""Runs a script as `python` would, or a notebook as Jupyter would, under watch."""

import json
import os
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from .._results import Result
from ._entries import quoted_among
from ._places import PLACES
from ._records import Place, Reason
from ._review import UsageError
from ._session import Session
from ._view import findings_in, result_of

INTERRUPTED = 130
STOPPED = Reason("The code that never ran may hold a leak.", allows_redoing=True)


def watch(path: Path, prepare: Callable[[Any], None] = lambda shell: None) -> tuple[Session, int]:
    """Also returns the file's own exit status. `prepare` takes a notebook's shell."""
    if path.suffix.lower() == ".ipynb":
        return run_notebook(path, prepare)
    return run_script(path)


def report_on(session: Session) -> Result:
    with session.observer.paused():
        entries = session.news(is_finished=True)
        if any(isinstance(error, KeyboardInterrupt) for _, error in session.failed):
            for entry in entries:
                entry.doubts.append(STOPPED)
        if quoted := quoted_among(entries):
            session.redo(quoted)
        return result_of(entries, findings_in(entries), session.failed)


def run_script(path: Path) -> tuple[Session, int]:
    file, main = str(path.absolute()), ModuleType("__main__")
    vars(main).update(__file__=file, __loader__=SourceFileLoader("__main__", file), __cached__=None)
    sys.modules["__main__"], sys.path[0] = main, str(path.resolve().parent)
    session = Session(vars(main))
    try:
        exec(compile(path.read_bytes(), file, "exec", dont_inherit=True), vars(main))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return session, stop.code or 0
        print(stop.code, file=sys.stderr)
        return session, 1
    except BaseException as error:
        below_us = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(below_us), below_us)
        lines = [frame.lineno for frame in traceback.extract_tb(below_us) if frame.filename == file]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        session.failed.append((Place(line or 1, ""), error))
        return session, INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    return session, 0


def cells_of(path: Path) -> list[tuple[str, int | None]]:
    """Each one's code, and the number that it was saved with."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [
            ("".join(cell["source"]), cell.get("execution_count"))
            for cell in cells
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError):
        advice = "Save it again as .ipynb, or as .py"
        raise UsageError(f"{path} is not a Jupyter notebook. {advice}") from None


def run_notebook(path: Path, prepare: Callable[[Any], None]) -> tuple[Session, int]:
    """In its own folder, and on past any cell that fails. Plots are drawn, but not shown."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    class Shell(InteractiveShell):
        def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
            return None, "agg"

    cells = cells_of(path)
    os.chdir(path.parent)
    os.environ["MPLBACKEND"], sys.path[0] = "agg", str(Path.cwd())
    config = Config({"HistoryManager": {"enabled": False}})
    with TemporaryDirectory() as profile:
        shell: Any = Shell.instance(config=config, ipython_dir=profile, colors="nocolor")
        prepare(shell)
        session = Session(shell.user_ns, shell)
        for code, saved_as in cells:
            number = shell.execution_count
            PLACES.saved_as[number] = saved_as
            ran = shell.run_cell(code, store_history=True)
            if error := ran.error_before_exec or ran.error_in_exec:
                session.failed.append((Place(1, code, number, saved_as=saved_as), error))
            if isinstance(error, KeyboardInterrupt):
                return session, INTERRUPTED
    return session, 1 if session.failed else 0
