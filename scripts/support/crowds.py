"""Seeded corpora whose messages crowd together: the hard case of the search for copies."""

import json
import random
from collections.abc import Callable
from pathlib import Path

Writer = Callable[[random.Random], tuple[str, str]]

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]
TEMPLATES = {
    "ham": "Your parcel {code} from shop{shop} will arrive on {day} at depot{place} for "
    "customer{name}. Please show the number {number} when you collect it.",
    "spam": "Account {code} at bank{shop} was locked on {day} near town{place}, says agent{name}. "
    "Send us the secret {number} now to keep all your savings.",
}
ENDINGS = ["", " Thanks.", " Kind regards.", " Do not reply."]


def notification(chance: random.Random) -> tuple[str, str]:
    """One of two templates, in which six words vary."""
    label = chance.choice(list(TEMPLATES))
    text = TEMPLATES[label].format(
        code=f"x{chance.randrange(10**8)}",
        shop=chance.randrange(20),
        day=chance.choice(DAYS),
        place=chance.randrange(50),
        name=chance.randrange(2000),
        number=f"n{chance.randrange(10**8)}",
    )
    return label, text + chance.choice(ENDINGS)


def joined_texts(sms: Path) -> Writer:
    """Three texts of the SMS Spam Collection in a row, with the label of the first."""
    rows = [line.split("\t", 1) for line in sms.read_text(encoding="utf-8").strip().split("\n")]

    def write(chance: random.Random) -> tuple[str, str]:
        parts = chance.choices(rows, k=3)
        return parts[0][0], " ".join(text for _, text in parts)

    return write


def write_corpus(path: Path, messages: int, writer: Writer) -> Path:
    chance = random.Random(0)
    with path.open("w") as output:
        for label, text in (writer(chance) for _ in range(messages)):
            print(json.dumps({"label": label, "text": text}), file=output)
    return path
