"""bogofilter, on a spamlab split of ham and spam.

Usage: python bogofilter.py SPLIT > predictions.jsonl

It gets the text that the other classifiers get, as a UTF-8 body, and keeps its default settings
but one. Its cutoff of 0.99 is meant to leave doubtful mail "unsure", which would count as missed
spam here, so the cutoff is the one with the fewest errors on a fifth of the training mail.
"""

import subprocess
import sys
from bisect import bisect_right
from pathlib import Path
from tempfile import TemporaryDirectory

from split_files import Message, print_predictions, read_messages

HEADER = "From - Thu Jan  1 00:00:00 1970\nContent-Type: text/plain; charset=utf-8\n"


def mbox(messages: list[Message]) -> bytes:
    bodies = (f"\n{m['text']}\n\n".replace("\nFrom ", "\n>From ") for m in messages)
    return "".join(HEADER + body for body in bodies).encode()


def bogofilter(wordlist: str, flags: list[str], mail: bytes) -> bytes:
    command = ["bogofilter", "-C", "-d", wordlist, *flags]
    done = subprocess.run(command, input=mail, stdout=subprocess.PIPE, check=False)
    # Statuses 0, 1 and 2 are verdicts.
    if done.returncode not in (0, 1, 2):
        sys.exit(f"bogofilter ended with status {done.returncode}")
    return done.stdout


def learn(wordlist: str, messages: list[Message]) -> None:
    bogofilter(wordlist, ["-M", "-s"], mbox([m for m in messages if m["label"] == "spam"]))
    bogofilter(wordlist, ["-M", "-n"], mbox([m for m in messages if m["label"] != "spam"]))


def spamicities(wordlist: str, messages: list[Message]) -> list[float]:
    lines = bogofilter(wordlist, ["-M", "-TT"], mbox(messages)).splitlines()
    return [float(line) for line in lines]


def best_cutoff(messages: list[Message], scores: list[float]) -> float:
    ranked = sorted(zip(scores, (m["label"] for m in messages), strict=True))
    spam = [score for score, label in ranked if label == "spam"]
    ham = [score for score, label in ranked if label != "spam"]
    return min(sorted(scores), key=lambda cut: bisect_right(spam, cut) - bisect_right(ham, cut))


def main(split: Path) -> None:
    train, test = read_messages(split / "train.jsonl"), read_messages(split / "test.jsonl")
    validation = train[::5]
    with TemporaryDirectory() as wordlist:
        learn(wordlist, [m for number, m in enumerate(train) if number % 5])
        cutoff = best_cutoff(validation, spamicities(wordlist, validation))
        learn(wordlist, validation)
        print_predictions(test, spamicities(wordlist, test), cutoff)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
