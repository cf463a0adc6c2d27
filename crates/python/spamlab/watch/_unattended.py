"""Watches one file of a review, with nobody there to answer it. Each runs in its own process.

Its arguments are the file, the folder to look in for missing data, and where to put the report.
"""

import builtins
import getpass
import io
import json
import os
import signal
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path, PureWindowsPath
from typing import Any
from unittest.mock import MagicMock

DATA_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".json",
    ".jsonl",
    ".xlsx",
    ".xls",
    ".zip",
    ".gz",
    ".png",
    ".jpg",
    "",
)


def finding_data(folders: list[Path], usual: Callable[..., Any]) -> Callable[..., Any]:
    """An `open` that finds a file by its name alone, since learners give their own paths."""
    files = (file for folder in reversed(folders) for file in sorted(folder.rglob("*")))
    by_name = {file.name.lower(): str(file) for file in files if file.is_file()}

    def open_data(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        is_read = "r" in mode and "+" not in mode and isinstance(file, str | os.PathLike)
        if is_read and not Path(file).exists():
            name = PureWindowsPath(os.fsdecode(file).lower())
            file = by_name.get(name.name, file) if name.suffix in DATA_SUFFIXES else file
        return usual(file, mode, *args, **kwargs)

    return open_data


class Uploads(dict[str, bytes]):
    """What Colab's `files.upload()` returns."""

    def __missing__(self, name: str) -> bytes:
        return Path(name).read_bytes()


def skip(*_: Any, **__: Any) -> str:
    return ""


def change_folder(path: Any, usual: Callable[[Any], None] = os.chdir) -> None:
    """A folder of the learner's own computer is not here."""
    if Path(path).is_dir():
        usual(path)


def skip_the_shell(shell: Any) -> None:
    shell.system = shell.getoutput = skip
    for name in ("pip", "conda", "mamba", "uv", "tensorflow_version"):
        shell.register_magic_function(skip, "line", name)
    for name in ("bash", "sh", "script", "cmd"):
        shell.register_magic_function(skip, "cell", name)


def main() -> None:
    file, data, report = map(Path, sys.argv[1:])
    # A process that is started in the background ignores this signal, which says that time is up.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    from ._running import report_on, watch

    colab = MagicMock()
    colab.files.upload.return_value = Uploads()
    if find_spec("google") is None:
        sys.modules["google"] = MagicMock(colab=colab)
    sys.modules["google.colab"] = colab
    builtins.open = io.open = finding_data([file.parent, data], io.open)
    builtins.input = getpass.getpass = skip
    os.chdir = change_folder
    os.system = lambda command: 0
    sys.argv = [file.name]
    session, _ = watch(file, skip_the_shell)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    result = report_on(session)
    report.write_text(json.dumps(result.to_dict() | {"html": result._repr_html_()}))
    # Threads that the file left running would keep the process alive.
    os._exit(0)


if __name__ == "__main__":
    main()
