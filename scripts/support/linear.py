"""What the work that trains `linear` many times costs, in units of the release's `evaluate`."""

from pathlib import Path

from support.commands import SPAMLAB
from support.markdown import print_table
from support.timing import Command, in_turn


def print_linear(corpus: Path, released: Path, runs: int, work: Path) -> None:
    linear = [corpus, "--classifier", "linear"]
    challenge = ["challenge", "new", corpus, "--seed", 0, "-o", work / "contest", "--force"]
    commands: dict[str, Command] = {
        "The release's `evaluate --classifier linear`": [released, "evaluate", *linear],
        **{
            f"`{name} --classifier linear`": [SPAMLAB, name, *linear]
            for name in ("evaluate", "audit", "leaks")
        },
        "`challenge new`": [SPAMLAB, *challenge],
    }
    costs = in_turn(list(commands.values()), runs)
    rows = (
        [name, cost, f"{cost.seconds / costs[0].seconds:.1f}"]
        for name, cost in zip(commands, costs, strict=True)
    )
    header = ["Command", "On SpamAssassin", "In units of the first"]
    print_table(f"Training `linear`: median of {runs} runs", header, rows)
