"""Finds the line of the script, or of a notebook's cell, that made the current call."""

import inspect
import linecache
import sysconfig
from pathlib import Path
from types import FrameType
from typing import Any

from ._records import Place

LIBRARIES = ("<frozen", sysconfig.get_path("stdlib"), str(Path(__file__).parents[1]))
PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def current_place(shell: Any) -> Place:
    """`shell` is IPython's, or `None` for a script."""
    frame = inspect.currentframe()
    while frame and frame.f_back and is_library(frame):
        frame = frame.f_back
    assert frame
    file, line = frame.f_code.co_filename, frame.f_lineno
    source = linecache.getline(file, line).strip()
    if frame.f_globals.get("__name__") != "__main__":
        return Place(line, source, file=Path(file).name)
    return Place(line, source) if shell is None else in_cell(shell, file, line)


def is_library(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    is_installed = file.startswith(LIBRARIES) or any(one in file for one in PACKAGE_FOLDERS)
    return is_installed and frame.f_globals.get("__name__") != "__main__"


def in_cell(shell: Any, file: str, line: int) -> Place:
    """IPython keeps each cell as typed and as run, under the number that the notebook shows."""
    history = shell.history_manager
    run = "".join(linecache.getlines(file)).strip()
    same = [cell for cell, code in enumerate(history.input_hist_parsed) if code.strip() == run]
    cell = same[-1] if run and same else len(history.input_hist_raw) - 1
    lines = history.input_hist_raw[cell].split("\n")
    # Blank lines at the top are not run, and code under %%time counts from the line after it.
    first = next((number for number, text in enumerate(lines) if text.strip()), 0)
    line += first + lines[first].startswith("%%")
    return Place(line, "".join(lines[line - 1 : line]).strip(), cell)
