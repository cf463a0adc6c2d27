"""The speed targets, each as a ratio of two times from the same run."""

from collections.abc import Iterator
from pathlib import Path

from support.commands import SPAMLAB
from support.growth import generated
from support.markdown import print_table
from support.timing import Command, in_turn

Pair = tuple[str, Command, str, Command]


def beside_the_release(corpora: dict[str, Path], released: Path, work: Path) -> Iterator[Pair]:
    for name, corpus in corpora.items():
        evaluate: Command = ["evaluate", corpus]
        yield f"`evaluate`, {name}", [SPAMLAB, *evaluate], "0.2.0", [released, *evaluate]
    enron = corpora["Enron-Spam"]
    workshop = [SPAMLAB, "workshop", enron, "-o", work / "lesson.html", "--force"]
    yield "`workshop`, Enron-Spam", workshop, "0.2.0's `evaluate`", [released, "evaluate", enron]


def on_ten_times_the_mail(work: Path) -> Iterator[Pair]:
    for task, messages in [("audit", 20_000), ("demo", 6_000)]:
        small, large = ([SPAMLAB, task, generated(work, str(n))] for n in (messages, 10 * messages))
        yield f"`{task}`, {10 * messages:,} mails", large, f"{messages:,} mails", small


def print_targets(corpora: dict[str, Path], released: Path, runs: int, work: Path) -> None:
    def row(name: str, command: Command, unit_name: str, unit: Command) -> list[object]:
        cost, unit_cost = in_turn([command, unit], runs)
        return [name, cost, unit_name, unit_cost, f"{cost.seconds / unit_cost.seconds:.2f}"]

    pairs = [*beside_the_release(corpora, released, work), *on_ten_times_the_mail(work)]
    header = ["Work", "Takes", "Compared with", "That takes", "Times as long"]
    print_table(f"Beside the release: median of {runs} runs", header, (row(*p) for p in pairs))
