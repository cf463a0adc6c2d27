"""Logistic regression on hashed byte 4-grams, a method of the TREC 2007 spam track.

Usage: python byte_grams.py STREAM > predictions.jsonl
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from raw_stream import arrivals
from split_files import print_predictions

OPENING_BYTES = 3500
RATE = 0.002
SLOTS = 16_777_213


def distinct_grams(mail: bytes) -> NDArray[np.int64]:
    b = np.frombuffer(mail[:OPENING_BYTES], np.uint8).astype(np.int64)
    return np.unique((b[:-3] << 24 | b[1:-2] << 16 | b[2:-1] << 8 | b[3:]) % SLOTS)


def main(stream: Path) -> None:
    weights = np.zeros(SLOTS)
    for mail in arrivals(stream):
        grams = distinct_grams(Path(mail.path).read_bytes())
        score = float(weights[grams].sum())
        if mail.classify:
            print_predictions([mail.message()], [score], cutoff=0)
        if mail.learn:
            weights[grams] += RATE * ((mail.label == "spam") - expit(score))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
