"""spamlab's speed beside its peers', on real corpora."""

import sys
from collections.abc import Iterator
from pathlib import Path

from support.commands import PEERS, SPAMLAB, run
from support.markdown import print_table
from support.timing import Command, Cost, in_turn

ONE_MAIL_RUNS = 51


def outcome(ours: Cost, theirs: Cost) -> list[object]:
    ratio = theirs.seconds / ours.seconds
    return [ours, theirs, f"{ratio:.{1 if ratio >= 1 else 2}f}x"]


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
    # -p passes the mail on with a verdict, and -e keeps that out of the exit status.
    peer: Command = ["bogofilter", "-C", "-d", wordlist, "-e", "-p", "-I", mail]
    model = work / "one-mail.model"
    run(SPAMLAB, "train", training, "-o", model, "--classifier", "linear", "--headers")
    command = [SPAMLAB, "classify", "--filter", "--model", model, mail]
    ours, theirs = in_turn([command, peer], ONE_MAIL_RUNS)
    name = "`classify --filter`, `linear --headers`"
    yield [name, "SpamAssassin", "bogofilter", *outcome(ours, theirs)]


def groups_of_a_frame(enron: Path, runs: int, split: Cost) -> Iterator[list[object]]:
    """Inside one Python process, so there is no peak memory of either's own."""
    ours, rensa = map(float, run(sys.executable, PEERS / "frame_groups.py", enron, runs).split())
    for peer, theirs in [("rensa", rensa), ("the `split` command", split.seconds)]:
        times = [f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}x"]
        yield ["`groups`, in Python", "Enron-Spam", peer, *times]


def rows(spamassassin: Path, enron: Path, runs: int, work: Path) -> Iterator[list[object]]:
    corpora = {"SpamAssassin": spamassassin, "Enron-Spam": enron}

    def race(ours: Command, peer: Command) -> tuple[Cost, Cost]:
        our_cost, their_cost = in_turn([[SPAMLAB, *ours], peer], runs)
        return our_cost, their_cost

    for name, corpus in corpora.items():
        peer = [sys.executable, PEERS / "word_overlap.py", corpus]
        costs = race(["evaluate", corpus, "--by", "random"], peer)
        yield ["`evaluate --by random`", name, "scikit-learn, sparse_dot_topn", *outcome(*costs)]
    for name, corpus in corpora.items():
        costs = race(["evaluate", corpus], [PEERS / "bogofilter-bulk", corpus, work / name])
        yield ["`evaluate`", name, "bogofilter", *outcome(*costs)]
    peer = [sys.executable, PEERS / "minhash_pairs.py", enron]
    costs = race(["split", enron, "-o", work / "split", "--force"], peer)
    yield ["`split`", "Enron-Spam", "rensa", *outcome(*costs)]
    yield from groups_of_a_frame(enron, runs, costs[0])
    yield from classify_one_mail(work / "SpamAssassin", work)


def print_race(spamassassin: Path, enron: Path, runs: int, work: Path) -> None:
    header = ["Work", "Corpus", "Peer", "spamlab takes", "The peer takes", "Speed ratio"]
    title = f"Beside the peers: median of {runs} runs, or {ONE_MAIL_RUNS} for one mail"
    print_table(title, header, rows(spamassassin, enron, runs, work))
