"""Runs a script as `python` would, or a notebook as Jupyter would, under watch."""

import json
import os
import sys
from importlib.machinery import SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from ._session import Session

INTERRUPTED = 130


def run_script(path: Path) -> tuple[Session, int]:
    """Also returns the status that the script ended with."""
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
        own = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(own), own)
        return session, INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    return session, 0


def cells_of(path: Path) -> list[str]:
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def run_notebook(path: Path, cells: list[str]) -> tuple[Session, int]:
    """In its own folder, up to the first cell that fails. Plots are drawn, but not shown."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    class Shell(InteractiveShell):
        def enable_matplotlib(self, gui: Any = None) -> tuple[None, str]:
            return None, "agg"

    os.chdir(path.parent)
    os.environ["MPLBACKEND"], sys.path[0] = "agg", str(Path.cwd())
    config = Config({"HistoryManager": {"enabled": False}})
    with TemporaryDirectory() as profile:
        shell: Any = Shell.instance(config=config, ipython_dir=profile, colors="nocolor")
        session = Session(shell.user_ns, shell)
        ran = all(shell.run_cell(cell, store_history=True).success for cell in cells)
    return session, 0 if ran else 1
