"""`--review`: watches many files, and writes one table and a page of feedback for each."""

import csv
import html
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .. import _native

SUFFIXES = (".ipynb", ".py")
COLUMNS = ["file", "status", "claimed", "redone", "cause", "failed"]
# What lies beside a file is copied with it, the smallest first, up to this many bytes.
MOST_COPIED = 2**30
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{name}</title>
<body style="font:1rem/1.5 system-ui,sans-serif;margin:2em;color-scheme:light dark">
<h1>{name}</h1>
{report}
<p>A score is <em>held out</em> if no step that spamlab saw lets the test mail inflate it. The range
in brackets is its 95% interval.</p>
</html>"""


class UsageError(Exception):
    """Its message says what to try."""


@dataclass(frozen=True)
class Review:
    out: Path
    data: Path | None
    seconds: float

    def run(self, paths: list[Path]) -> None:
        summary = self.out / "summary.csv"
        is_earlier = summary.is_file() and summary.read_bytes().startswith(b"file,status,claimed,")
        if self.out.exists() and not is_earlier and (self.out.is_file() or any(self.out.iterdir())):
            raise UsageError(f"{self.out} exists, and is not an earlier review. Give a new folder")
        files = sorted({file for path in paths for file in self.files_in(path)})
        files = [file for file in files if file.suffix.lower() in SUFFIXES]
        if not files:
            raise UsageError("no .ipynb or .py file was found. Unpack any archives first")
        top = os.path.commonpath(
            path.absolute() if path.is_dir() else path.absolute().parent for path in paths
        )
        print("This runs each file's code with your rights. It is no sandbox.", file=sys.stderr)
        rows = []
        for file in files:
            name, report = file.relative_to(top), self.report_on(file)
            page = self.out / f"{name}.html"
            page.parent.mkdir(parents=True, exist_ok=True)
            _native.write_private(
                page, PAGE.format(name=html.escape(str(name)), report=report["html"])
            )
            rows.append(row_of(name, report))
            _native.write_private(summary, as_csv(rows))
            print(f"{len(rows)} of {len(files)}: {rows[-1][1]:<9}  {str(name)!r}", file=sys.stderr)
        print(f"Wrote {summary}, and a page for each file beside it.")

    def files_in(self, path: Path) -> list[Path]:
        """Without hidden folders, such as Jupyter's checkpoints, and Python environments."""
        if not path.exists():
            raise UsageError(f"{path} does not exist")
        found = [path.absolute()] if path.is_file() else []
        for folder, inner, names in os.walk(path.absolute()):
            if "pyvenv.cfg" in names or Path(folder).resolve() == self.out.resolve():
                inner.clear()
                continue
            inner[:] = [name for name in inner if not name.startswith((".", "__"))]
            found += [Path(folder, name) for name in names if not name.startswith(".")]
        return [file for file in found if file.is_file()]

    def report_on(self, file: Path) -> dict[str, Any]:
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder, report, log = (Path(scratch, name) for name in ("work", "report.json", "log"))
            data = self.data.absolute() if self.data else folder
            try:
                self.copy_with_neighbours(file, folder)
                is_in_time = self.run_alone([folder / file.name, data, report], log)
                found = dict(json.loads(report.read_bytes())) if report.exists() else None
                # A file that caught the interrupt has skipped some code without the report knowing.
                if found and (is_in_time or found["status"] != "held-out"):
                    return found
                said = (
                    log.read_text(errors="replace").strip().rpartition("\n")[2].split("Error: ")[-1]
                )
                error = (
                    f"It crashed. {said.replace(str(folder) + os.sep, '')}"
                    if is_in_time
                    else "It ran out of time."
                )
            except OSError as cause:
                error = f"It could not be copied: {cause.strerror}."
        page = f"<p><strong>UNCHECKED:</strong> {html.escape(error)}</p>"
        return {"status": "unchecked", "quoted": None, "failed": [{"error": error}], "html": page}

    def copy_with_neighbours(self, file: Path, folder: Path) -> None:
        copied = 0
        for source in [file, *sorted(self.files_in(file.parent), key=os.path.getsize)]:
            if (copied := copied + source.stat().st_size) <= MOST_COPIED:
                copy = folder / source.relative_to(file.parent)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, copy)

    def run_alone(self, arguments: list[Path], log: Path) -> bool:
        """Whether it ended in time. If not, it has as long again to report on what it has run."""
        command = [sys.executable, "-m", "spamlab.watch._unattended", *map(str, arguments)]
        quiet = subprocess.DEVNULL
        with log.open("wb") as errors:
            child = subprocess.Popen(
                command,
                cwd=arguments[0].parent,
                stdin=quiet,
                stdout=quiet,
                stderr=errors,
                start_new_session=True,
            )
        try:
            with suppress(subprocess.TimeoutExpired):
                return child.wait(self.seconds) is not None
            with suppress(subprocess.TimeoutExpired, ValueError):
                child.send_signal(signal.SIGINT)
                child.wait(self.seconds)
            return False
        finally:
            # Any processes that it started end with it.
            with suppress(OSError, AttributeError):
                os.killpg(child.pid, signal.SIGKILL)
            child.kill()
            child.wait()


def row_of(name: Path, report: dict[str, Any]) -> list[str]:
    score = {} if report["quoted"] is None else report["scores"][report["quoted"]]
    figures = [f"{score[key]['accuracy']:.4f}" if score.get(key) else "" for key in COLUMNS[2:4]]
    cause = score.get("reason") if report["status"] == "unchecked" else ""
    if report["status"] in ("leaked", "doubtful"):
        cause = at_its_place(report["findings"][0], "message")
    failed = "; ".join(at_its_place(failure, "error") for failure in report["failed"])
    return [str(name), report["status"], *figures, cause or "", failed]


def at_its_place(found: dict[str, Any], key: str) -> str:
    unit = next((unit for unit in ("cell", "line") if unit in found), None)
    return f"{unit} {found[unit]}: {found[key]}" if unit else str(found[key])


def as_csv(rows: list[list[str]]) -> str:
    """A spreadsheet would run a cell that begins with one of these signs as a formula."""
    guarded = [["'" * cell.startswith(tuple("=+-@\t\r")) + cell for cell in row] for row in rows]
    table = io.StringIO()
    csv.writer(table, lineterminator="\n").writerows([COLUMNS, *guarded])
    return table.getvalue().rstrip("\n")
