"""The lab's size and speed in Chromium. Needs Node.js, and `npm ci` in tests/browser."""

import json
import sys
from pathlib import Path
from statistics import median

from support.commands import SCRIPTS, Json, run, spamlab_json
from support.markdown import print_table

TIMING = SCRIPTS.parent / "tests/browser/lab/timing.js"


def in_the_lab(lab: Path, folder: Path) -> Json:
    times: Json = json.loads(run("node", TIMING, lab, folder))
    return times


def print_lab(lab: Path, released_lab: Path, spamassassin: Path, runs: int) -> None:
    pairs = [[in_the_lab(page, spamassassin) for page in (lab, released_lab)] for _ in range(runs)]
    accuracy = spamlab_json("demo", spamassassin)["separated_split"]["accuracy"]
    if any(ours["scores"][2] != f"{accuracy:.1%}" for ours, _ in pairs):
        sys.exit("the lab and the command disagree")

    def row(name: str, key: str) -> list[object]:
        ours, theirs = (median(times[key] for times in side) for side in zip(*pairs, strict=True))
        return [name, f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}"]

    rows = [
        row("From choosing the folder to the three scores", "from_choosing"),
        row("The same, once the browser has listed the folder", "from_listing"),
    ]
    title = f"The lab, of {lab.stat().st_size / 1e6:.1f} MB, on SpamAssassin: median of {runs} runs"
    print_table(title, ["Work", "Takes", "In 0.2.0", "Times as long"], rows)
