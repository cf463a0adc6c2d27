"""Small inputs that could cost far more than their size suggests."""

import random
from collections.abc import Iterator
from pathlib import Path

from support.commands import SPAMLAB
from support.crowds import Writer, joined_texts, notification, write_corpus
from support.growth import generated
from support.markdown import print_table
from support.timing import Command, in_turn

Case = tuple[str, str, list[Command]]


def write_matrix(path: Path, labels: int) -> Path:
    """A confusion matrix in which nearly every cell has some messages."""
    chance, names = random.Random(0), [f"label{number}" for number in range(labels)]
    with path.open("w") as output:
        print("true\\predicted", *names, sep=",", file=output)
        for name in names:
            print(name, *(chance.randrange(100) for _ in names), sep=",", file=output)
    return path


def cases(sms: Path, work: Path) -> Iterator[Case]:
    def split(writer: Writer, messages: int) -> Command:
        corpus = write_corpus(work / f"crowd-{messages}.jsonl", messages, writer)
        # These texts are built from the same parts, so they would all be one family.
        return ["split", corpus, "--by", "copies", "-o", work / "split", "--force"]

    def audit(others: int, variants: int) -> Command:
        return ["audit", generated(work, str(others), "--campaign", str(variants))]

    def workshop(*arguments: str) -> Command:
        return ["workshop", generated(work, *arguments), "-o", work / "lesson.html", "--force"]

    texts = joined_texts(sms)
    joined = [split(texts, 30_000), split(texts, 300_000)]
    yield "`split`", "Three SMS texts joined: 30,000, then 300,000", joined
    templated = [split(notification, 4_000), split(notification, 40_000)]
    yield "`split`", "Notifications from two templates: 4,000, then 40,000", templated
    campaign = [audit(5_000, 2_000), audit(5_000, 20_000)]
    yield "`audit`", "5,000 mails and a campaign of 2,000, then of 20,000", campaign
    matrices = [write_matrix(work / f"matrix-{labels}.csv", labels) for labels in (316, 1_000)]
    scores: list[Command] = [["score", "--matrix", matrix] for matrix in matrices]
    yield "`score --matrix`", "316 labels, then 1,000: ten times the cells", scores
    large = [workshop("500"), workshop("500", "--large-message", "2")]
    yield "`workshop`", "500 mails, then one more of 2 MB", large


def print_hard_cases(sms: Path, runs: int, work: Path) -> None:
    def row(name: str, inputs: str, commands: list[Command]) -> list[object]:
        first, then = in_turn([[SPAMLAB, *command] for command in commands], runs)
        return [name, inputs, first, then, f"{then.seconds / first.seconds:.1f}x"]

    header = ["Work", "Input", "First", "Then", "Time grows"]
    print_table(f"Hard cases: median of {runs} runs", header, (row(*c) for c in cases(sms, work)))
