"""Runs a script or a notebook, and says which of its scores leak and what they are worth.

It RUNS THE FILE'S CODE, with all that this may do to your computer. Give it only a file that you
would run yourself.

The file's output is unchanged, and the findings follow on standard error. The exit status is the
file's own if that fails, and otherwise 3 on a leak.
"""

import argparse
import sys
from pathlib import Path

from .. import _native

LEAKED = 3


def is_replaceable(path: Path) -> bool:
    return path.is_file() and (path.read_bytes().split()[:2] in ([], [b"{", b'"scores":']))


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m spamlab.watch",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--report", type=Path, metavar="FILE.json", help="write the report as JSON")
    parser.add_argument("file", type=Path, metavar="SCRIPT.py|NOTEBOOK.ipynb")
    own = parser.add_argument("arguments", nargs=argparse.REMAINDER, metavar="ARGS")
    own.required, own.help = False, "for the script"
    options = parser.parse_args()
    file, target = options.file, options.report and options.report.absolute()
    if not file.is_file():
        parser.error(f"{file} is not a file")
    if target and not target.parent.is_dir():
        parser.error(f"cannot write {target}: there is no such folder. Create it first")
    if target and target.exists() and not is_replaceable(target):
        parser.error(f"{target} exists, and is not an earlier report. Give another name")

    # Only now, so that the help does not wait for scikit-learn to load.
    from ._running import cells_of, run_notebook, run_script
    from ._view import result_of

    errors, sys.argv = sys.stderr, [str(file), *options.arguments]
    if file.suffix.lower() == ".ipynb":
        try:
            cells = cells_of(file)
        except (ValueError, KeyError, TypeError):
            parser.error(f"{file} is not a Jupyter notebook. Save it again as .ipynb, or as .py")
        session, status = run_notebook(file, cells)
    else:
        session, status = run_script(file)
    with session.observer.paused():
        report = session.reporter.report(lambda _: True, lambda _: True) or result_of([], [])
    if sys.stdout and not sys.stdout.closed:
        sys.stdout.flush()
    print(f"\n{report}", file=errors)
    if target:
        _native.write_private(target, report._json)
    return status or LEAKED * any(one["kind"] == "leak" for one in report.findings)


if __name__ == "__main__":
    sys.exit(main())
