"""Times `spamlab.groups` and rensa in turn on one DataFrame, and prints their median seconds.

Usage: python frame_groups.py CORPUS RUNS
"""

import sys
from statistics import median
from timeit import timeit

import spamlab
from minhash_pairs import count_pairs


def main(corpus: str, runs: int) -> None:
    mail, groups = spamlab.read(corpus), spamlab.groups
    works = [lambda: groups(mail.text), lambda: count_pairs(mail.text)]
    rounds = [[timeit(work, number=1) for work in works] for _ in range(runs)]
    print(*map(median, zip(*rounds, strict=True)))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2])) if len(sys.argv) == 3 else sys.exit(__doc__)
