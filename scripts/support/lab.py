"""The lab's size and speed in Chromium. Needs Node.js, and `npm ci` in tests/browser."""

import json
import resource
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from support.commands import SCRIPTS, Json, run, spamlab_json
from support.markdown import print_table

TIMING = SCRIPTS.parent / "tests/browser/lab/timing.js"


def in_the_lab(*paths: Path) -> Json:
    times: Json = json.loads(run("node", TIMING, *paths))
    return times


def with_the_command(corpus: Path) -> tuple[float, str]:
    """The demo's processor time and its honest score."""

    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = so_far()
    accuracy = spamlab_json("demo", corpus)["separated_split"]["accuracy"]
    return so_far() - start, f"{accuracy:.1%}"


def rows(lab: Path, corpora: dict[str, Path], runs: int) -> Iterator[list[object]]:
    for name, corpus in corpora.items():
        pairs = [(in_the_lab(lab, corpus), with_the_command(corpus)) for _ in range(runs)]
        if any(times["scores"][2] != score for times, (_, score) in pairs):
            sys.exit(f"the lab and the command disagree on {name}")
        choosing, clock, ours = (
            median(times[key] for times, _ in pairs) for key in ("choosing", "clock", "processor")
        )
        theirs = median(seconds for _, (seconds, _) in pairs)
        times = [f"{seconds:.1f} s" for seconds in (choosing, clock, ours, theirs)]
        yield [name, *times, f"{ours / theirs:.1f}"]


def print_lab(lab: Path, spamassassin: Path, enron: Path, runs: int) -> None:
    first = median(in_the_lab(lab)["clock"] for _ in range(runs))
    size = lab.stat().st_size / 1e6
    print(f"The lab is {size:.1f} MB. Its first scores come {first:.1f} s after opening.\n")
    header = ["Folder", "Choosing it", "The demo", "Its CPU time", "The command's", "Ratio"]
    corpora = {"SpamAssassin": spamassassin, "Enron-Spam": enron}
    print_table(f"The lab: median of {runs} runs", header, rows(lab, corpora, runs))
