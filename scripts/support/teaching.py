"""What the commands that teach cost, in units of one `evaluate`."""

from pathlib import Path

from support.commands import SPAMLAB
from support.markdown import print_table
from support.timing import in_turn

COMMANDS = ["evaluate", "demo", "audit", "workshop", "leaks", "challenge new"]


def print_teaching(corpus: Path, runs: int, work: Path) -> None:
    flags = {
        "workshop": ["-o", work / "lesson.html", "--force"],
        "challenge new": ["--seed", 0, "-o", work / "challenge", "--force"],
    }
    commands = [[SPAMLAB, *name.split(), corpus, *flags.get(name, [])] for name in COMMANDS]
    costs = in_turn(commands, runs)
    rows = (
        [f"`{name}`", cost, f"{cost.seconds / costs[0].seconds:.1f}"]
        for name, cost in zip(COMMANDS, costs, strict=True)
    )
    header = ["Command", "On Enron-Spam", "In units of `evaluate`"]
    print_table(f"The commands that teach: median of {runs} runs", header, rows)
