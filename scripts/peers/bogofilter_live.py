"""bogofilter on raw mail, headers included, one mail at a time.

Usage: python bogofilter_live.py STREAM > predictions.jsonl

Its cutoff is the one with the fewest errors in hindsight, which flatters it.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bogofilter import best_cutoff, bogofilter
from raw_stream import arrivals
from split_files import print_predictions


def main(stream: Path) -> None:
    classified, scores = [], []
    with TemporaryDirectory() as wordlist:
        # It cannot classify until it has a word list.
        bogofilter(wordlist, ["-n"], b"Subject: hello\n\nhello\n")
        for mail in arrivals(stream):
            raw = Path(mail.path).read_bytes()
            if mail.classify:
                classified.append(mail.message())
                scores.append(float(bogofilter(wordlist, ["-TT"], raw)))
            if mail.learn:
                bogofilter(wordlist, ["-s" if mail.label == "spam" else "-n"], raw)
    print_predictions(classified, scores, best_cutoff(classified, scores))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
