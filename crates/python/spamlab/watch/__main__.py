"""Runs a script or a notebook, and says which score to report and what each leak added.

It RUNS THE FILE'S CODE, with all that this may do to your computer. It is no sandbox. Give it only
files that you would run yourself.

The file's output is unchanged, and the report follows on standard error. The exit status is the
file's own if that fails, and otherwise 3 on a leak.
"""

import argparse
import sys
from pathlib import Path

from .. import _native
from ._review import Review, UsageError

LEAKED = 3
USAGE = """python -m spamlab.watch [--report FILE.json] SCRIPT.py|NOTEBOOK.ipynb [ARGS ...]
       python -m spamlab.watch --review OUT [--data FOLDER] [--time-limit SECONDS] PATH ..."""


def parser_of_arguments(*, is_review: bool) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "python -m spamlab.watch", USAGE, __doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    add, choice = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    choice("--report", type=Path, metavar="FILE.json", help="write the report as JSON")
    choice("--review", type=Path, metavar="OUT", help="write a table, and a page for each file")
    add("--data", type=Path, metavar="FOLDER", help="where a review looks for missing data files")
    add("--time-limit", type=float, default=600, metavar="SECONDS", help="for each file (600)")
    add("file", type=Path, metavar="PATH", help="a notebook or a script; in a review, a folder too")
    rest = add("rest", nargs="*" if is_review else argparse.REMAINDER, help=argparse.SUPPRESS)
    rest.required = False
    return parser


def is_replaceable(path: Path) -> bool:
    return path.is_file() and (path.read_bytes().split()[:2] in ([], [b"{", b'"scores":']))


def review(options: argparse.Namespace) -> int:
    if options.data and not options.data.is_dir():
        raise UsageError(f"{options.data} is not a folder")
    if not options.time_limit > 0:
        raise UsageError("--time-limit must be a number of seconds above 0")
    paths = [options.file, *map(Path, options.rest or ())]
    Review(options.review, options.data, options.time_limit).run(paths)
    return 0


def watch_one(options: argparse.Namespace) -> int:
    file, target = options.file, options.report and options.report.absolute()
    has_more = any(Path(name).suffix.lower() in (".ipynb", ".py") for name in options.rest[:1])
    if file.is_dir() or has_more or options.data:
        raise UsageError("to watch several files, or to use --data, give --review OUT first")
    if not file.is_file():
        raise UsageError(f"{file} is not a file")
    if options.rest and file.suffix.lower() == ".ipynb":
        raise UsageError("a notebook takes no arguments. Put --report before its name")
    if target and not target.parent.is_dir():
        raise UsageError(f"cannot write {target}: there is no such folder. Create it first")
    if target and target.exists() and not is_replaceable(target):
        raise UsageError(f"{target} exists, and is not an earlier report. Give another name")

    # Only now, so that the help does not wait for scikit-learn to load.
    from ._running import report_on, watch

    errors, sys.argv = sys.stderr, [str(file), *options.rest]
    session, status = watch(file)
    report = report_on(session)
    if sys.stdout and not sys.stdout.closed:
        sys.stdout.flush()
    print(f"\n{report}", file=errors)
    if target:
        _native.write_private(target, report._json)
    return status or LEAKED * (report.status == "leaked")


def main() -> int:
    parser = parser_of_arguments(is_review=False)
    options = parser.parse_args()
    try:
        if options.review is None:
            return watch_one(options)
        return review(parser_of_arguments(is_review=True).parse_intermixed_args())
    except (UsageError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
