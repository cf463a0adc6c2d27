"""Finds the line of the script, or of a notebook's cell, that made the current call."""

import inspect
import linecache
import sysconfig
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from ._records import Place, Variables

LIBRARIES = ("<frozen", sysconfig.get_path("stdlib"), str(Path(__file__).parents[1]))
PACKAGE_FOLDERS = ("site-packages", "dist-packages")


@dataclass
class Places:
    # IPython's, or `None` for a script.
    shell: Any = None
    # For each cell of a notebook file, the number that it was saved with.
    saved_as: dict[int, int | None] = field(default_factory=dict)

    def here(self) -> Place:
        frame = calling_frame()
        file, line = frame.f_code.co_filename, frame.f_lineno
        code = "".join(linecache.getlines(file))
        if frame.f_globals.get("__name__") != "__main__":
            return Place(line, code, file=Path(file).name)
        if self.shell is None:
            return Place(line, code)
        # IPython keeps each cell as typed and as run, under the number that the notebook shows.
        history = self.shell.history_manager
        as_run = enumerate(history.input_hist_parsed)
        same = [cell for cell, own in as_run if own.strip() == code.strip() != ""]
        cell = same[-1] if same else len(history.input_hist_raw) - 1
        lines = history.input_hist_raw[cell].split("\n")
        # Blank lines at the top are not run, and code under %%time counts from the line after it.
        first = next((number for number, text in enumerate(lines) if text.strip()), 0)
        return self.in_cell(cell, line + first + lines[first].startswith("%%"))

    def in_cell(self, cell: int, line: int) -> Place:
        code = self.shell.history_manager.input_hist_raw[cell]
        return Place(line, code, cell, saved_as=self.saved_as.get(cell))

    def before(self, place: Place) -> list[Place]:
        """Each line above `place`, in its own cell and in earlier ones. The nearest is first."""
        cells = [self.in_cell(cell, 0) for cell in range(1, place.cell or 0)]
        ends = [*((cell, cell.code.count("\n") + 1) for cell in cells), (place, place.line - 1)]
        return [replace(own, line=line + 1) for own, end in ends for line in range(end)][::-1]


# A process runs one script or notebook.
PLACES = Places()


def calling_frame() -> FrameType:
    frame = inspect.currentframe()
    while frame and frame.f_back and is_library(frame):
        frame = frame.f_back
    assert frame
    return frame


def is_library(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    is_installed = file.startswith(LIBRARIES) or any(one in file for one in PACKAGE_FOLDERS)
    return is_installed and frame.f_globals.get("__name__") != "__main__"


def current_variables() -> Variables:
    """Those that the calling line can name. Matrices are left out, so that they can be freed."""
    frame = calling_frame()
    named = (frame.f_globals | dict(frame.f_locals)).items()
    return {
        name: as_it_is_now(value)
        for name, value in named
        if name[0] != "_" and not is_matrix(value)
    }


def is_matrix(value: Any) -> bool:
    return issparse(value) or (isinstance(value, np.ndarray) and value.shape[1:] not in ((), (1,)))


def as_it_is_now(value: Any) -> Any:
    """The script may go on to change a frame's columns."""
    return value.copy(deep=False) if isinstance(value, pd.DataFrame) else value
