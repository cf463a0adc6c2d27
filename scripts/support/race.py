"""spamlab's speed beside its peers', on real corpora."""

import sys
from collections.abc import Iterator
from pathlib import Path

from support.commands import PEERS, SPAMLAB, run
from support.markdown import print_table
from support.timing import Command, Cost, in_turn

ONE_MAIL_RUNS, ONE_MAIL_SECONDS = 51, 0.020


def target(name: str, reached: bool) -> str:
    return f"{name}: {'met' if reached else 'missed'}"


def outcome(ours: Cost, theirs: Cost, must: int, goal: int, leaner: bool = False) -> list[object]:
    ratio = theirs.seconds / ours.seconds
    needed = target(f"{must}x", ratio >= must)
    if leaner:
        needed += "; " + target("less memory", ours.megabytes < theirs.megabytes)
    return [ours, theirs, f"{ratio:.1f}x", needed, target(f"{goal}x", ratio >= goal)]


def classify_one_mail(wordlist: Path, work: Path) -> Iterator[list[object]]:
    """Both learn the same four fifths, and classify the held-out mail of median size."""
    lists = {name: (wordlist / name).read_text().splitlines() for name in ("ham", "spam", "test")}
    held_out = sorted(map(Path, lists["test"]), key=lambda path: path.stat().st_size)
    mail = held_out[len(held_out) // 2]
    training = work / "training"
    for label in ("ham", "spam"):
        (training / label).mkdir(parents=True)
        for number, path in enumerate(lists[label]):
            (training / label / f"{number}.eml").write_bytes(Path(path).read_bytes())
    # -e keeps the verdict out of the exit status.
    peer: Command = ["bogofilter", "-C", "-d", wordlist, "-e", "-T", "-I", mail]
    for classifier in ("overlap", "linear"):
        model = work / f"{classifier}.model"
        run(SPAMLAB, "train", training, "-o", model, "--classifier", classifier)
        ours, theirs = in_turn([[SPAMLAB, "classify", "--model", model, mail], peer], ONE_MAIL_RUNS)
        yield [
            *[f"`classify` one mail, `{classifier}`", "SpamAssassin", "bogofilter", ours, theirs],
            f"{theirs.seconds / ours.seconds:.2f}x",
            target(f"under {ONE_MAIL_SECONDS * 1000:.0f} ms", ours.seconds < ONE_MAIL_SECONDS),
            target("level", ours.seconds <= theirs.seconds),
        ]


def rows(spamassassin: Path, enron: Path, runs: int, work: Path) -> Iterator[list[object]]:
    corpora = {"SpamAssassin": spamassassin, "Enron-Spam": enron}

    def race(ours: Command, peer: Command) -> tuple[Cost, Cost]:
        our_cost, their_cost = in_turn([[SPAMLAB, *ours], peer], runs)
        return our_cost, their_cost

    for name, corpus in corpora.items():
        peer = [sys.executable, PEERS / "word_overlap.py", corpus]
        costs = race(["evaluate", corpus, "--by", "random"], peer)
        result = outcome(*costs, must=10, goal=20, leaner=True)
        yield ["`evaluate --by random`", name, "scikit-learn, sparse_dot_topn", *result]
    for name, corpus in corpora.items():
        costs = race(["evaluate", corpus], [PEERS / "bogofilter-bulk", corpus, work / name])
        yield ["`evaluate`", name, "bogofilter", *outcome(*costs, must=3, goal=6)]
    peer = [sys.executable, PEERS / "minhash_pairs.py", enron]
    costs = race(["split", enron, "-o", work / "split", "--force"], peer)
    yield ["`split`", "Enron-Spam", "rensa", *outcome(*costs, must=2, goal=5)]
    yield from classify_one_mail(work / "SpamAssassin", work)


def print_race(spamassassin: Path, enron: Path, runs: int, work: Path) -> None:
    header = ["Work", "Corpus", "Peer", "spamlab takes", "The peer takes", "Speed ratio"]
    title = f"Beside the peers: median of {runs} runs, or {ONE_MAIL_RUNS} for one mail"
    print_table(title, [*header, "Must reach", "Goal"], rows(spamassassin, enron, runs, work))
