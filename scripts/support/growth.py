"""How spamlab's time and memory grow, on generated corpora."""

import hashlib
import math
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from support.commands import SCRIPTS, SPAMLAB
from support.markdown import print_table
from support.timing import Cost, cost

GENERATOR = SCRIPTS / "generate-corpus"
NEIGHBOURS = "evaluate --classifier overlap"
TASKS = ["inspect", "split", "evaluate --classifier bayes", "evaluate --classifier linear"]

Costs = dict[str, Cost]


def generated(work: Path, *arguments: str) -> Path:
    """Cached under the generator's hash, so that an edit to it makes new corpora."""
    version = hashlib.sha256(GENERATOR.read_bytes()).hexdigest()[:8]
    corpus = work / f"{version}-{''.join(arguments)}.jsonl"
    if not corpus.exists():
        partial = corpus.with_suffix(".partial")
        with partial.open("wb") as output:
            subprocess.run([sys.executable, GENERATOR, *arguments], stdout=output, check=True)
        partial.rename(corpus)
    return corpus


def measure(corpus: Path, neighbours: bool) -> Costs:
    costs = {}
    for task in [*TASKS, NEIGHBOURS] if neighbours else TASKS:
        with TemporaryDirectory(dir=corpus.parent) as scratch:
            output = ["-o", Path(scratch, "split")] if task == "split" else []
            costs[task] = cost([SPAMLAB, *task.split(), corpus, *output])
        print(f"{corpus.name}: {task}: {costs[task]}", file=sys.stderr)
    return costs


def cells(task: str, columns: list[Costs]) -> list[object]:
    return [f"`{task}`", *(costs.get(task, "not run") for costs in columns)]


def exponent(task: str, by_size: dict[int, Costs]) -> str:
    """The power of the size that time follows, between the two largest sizes measured."""
    points = [(size, costs[task].seconds) for size, costs in by_size.items() if task in costs]
    if len(points) < 2:
        return ""
    (small, fast), (large, slow) = sorted(points)[-2:]
    return f"n^{math.log(slow / fast, large / small):.2f}"


def print_growth(sizes: list[int], neighbours_up_to: int, work: Path) -> None:
    corpora = {size: generated(work, str(size)) for size in sizes}
    by_size = {size: measure(path, size <= neighbours_up_to) for size, path in corpora.items()}
    columns = [f"{size:,} ({path.stat().st_size / 1e6:,.0f} MB)" for size, path in corpora.items()]
    rows = (
        [*cells(task, list(by_size.values())), exponent(task, by_size)]
        for task in [*TASKS, NEIGHBOURS]
    )
    print_table("Growth with the number of messages", ["Work", *columns, "Time grows as"], rows)


def print_extremes(variants: int, megabytes: int, neighbours_up_to: int, work: Path) -> None:
    # A campaign stays on one side of a split, so as much other mail is needed to fill the other.
    others = str(variants)
    corpora = {
        f"{variants:,} ordinary messages": generated(work, others),
        f"Plus a campaign of {variants:,}": generated(work, others, "--campaign", str(variants)),
        f"Plus a {megabytes} MB message": generated(
            work, others, "--large-message", str(megabytes)
        ),
    }
    columns = [measure(path, variants <= neighbours_up_to) for path in corpora.values()]
    rows = (cells(task, columns) for task in [*TASKS, NEIGHBOURS])
    print_table("One huge campaign, one huge message", ["Work", *corpora], rows)
