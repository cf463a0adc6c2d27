"""Counts the near copies among plain text files with rensa's MinHash LSH, which can miss pairs.

Usage: python minhash_pairs.py CORPUS
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from rensa import RMinHash, RMinHashLSH

from mail_folders import labelled_files

WORD = re.compile(r"\w+")
# The settings of rensa's own benchmark.
SIMILARITY, SLOTS, BANDS = 0.8, 128, 8


def count_pairs(texts: Iterable[str]) -> int:
    word_sets = (WORD.findall(text.lower()) for text in texts)
    sketches = RMinHash.from_token_sets(word_sets, num_perm=SLOTS, seed=0)
    index = RMinHashLSH(threshold=SIMILARITY, num_perm=SLOTS, num_bands=BANDS)
    index.insert_many(sketches)
    return sum(
        other > one and sketches[one].jaccard(sketches[other]) >= SIMILARITY
        for one, candidates in enumerate(index.query_all(sketches))
        for other in candidates
    )


def main(corpus: Path) -> None:
    texts = (path.read_bytes().decode(errors="replace") for path, _ in labelled_files(corpus))
    print(f"{count_pairs(texts)} near-copy pairs")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
