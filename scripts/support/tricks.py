"""What spammers' tricks cost each filter, on a corpus's held-out fifth."""

import json
import random
import re
import sys
from collections.abc import Callable, Iterator
from email.message import EmailMessage
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from support.commands import PEERS, SPAMLAB, Json, run
from support.markdown import print_table

PADDING_LENGTHS = range(1500, 3001)
LOOK_ALIKES = str.maketrans("aceopx", "\u0430\u0441\u0435\u043e\u0440\u0445")
PEER_SCRIPTS = {"scikit-learn": "tfidf_svm.py", "bogofilter": "bogofilter.py"}


class Mail(NamedTuple):
    subject: str
    body: str
    """What the peers get, since they read no markup."""
    mime: EmailMessage | None = None
    """If there is any, spamlab gets this in place of `body`."""

    @classmethod
    def of(cls, text: str) -> "Mail":
        subject, _, body = text.partition("\n")
        return cls(" ".join(subject.split()), body.strip())

    def raw(self) -> bytes:
        mail = self.mime or part(self.body)
        mail["Subject"] = self.subject
        return mail.as_bytes()


def part(text: str, subtype: str = "plain") -> EmailMessage:
    message = EmailMessage()
    message.set_content(text, subtype=subtype)
    return message


def hidden(page: str) -> Callable[[Mail, Mail], Mail]:
    """`page` has a place for the spam, and may have one for the ham."""

    def trick(spam: Mail, ham: Mail) -> Mail:
        bodies = {"HAM": ham.body, "SPAM": spam.body}
        html = re.sub("HAM|SPAM", lambda place: escape(bodies[place[0]]), page)
        body = f"{ham.body}\n{spam.body}" if "HAM" in page else spam.body
        return Mail(spam.subject, body, part(html, "html"))

    return trick


def behind_alternative(spam: Mail, ham: Mail) -> Mail:
    mime = part(f"{ham.body}\nAnn wrote:")
    mime.add_alternative(f"<pre>{escape(spam.body)}</pre>", subtype="html")
    return Mail(spam.subject, f"{ham.body}\n{spam.body}", mime)


def as_wrapper(spam: Mail, ham: Mail) -> Mail:
    original = part(ham.body)
    original["Subject"] = ham.subject
    mime = part(f"This is not spam.\n{spam.body}")
    mime.add_attachment(original, params={"x-spam-type": "original"})
    return Mail(spam.subject, f"{spam.body}\n{ham.body}", mime)


def padded(share_before: float) -> Callable[[Mail, Mail], Mail]:
    def trick(spam: Mail, ham: Mail) -> Mail:
        cut = int(len(ham.body) * share_before)
        return Mail(spam.subject, f"{ham.body[:cut]}\n{spam.body}\n{ham.body[cut:]}".strip())

    return trick


def with_preheader(spam: Mail, ham: Mail) -> Mail:
    """The hidden line that a mail program shows as a preview. Here it is a spam's subject."""
    html = f"<div hidden>{escape(spam.subject)}</div><pre>{escape(ham.body)}</pre>"
    return Mail(ham.subject, f"{spam.subject}\n{ham.body}", part(html, "html"))


def quoted(spam: Mail, ham: Mail) -> Mail:
    return Mail(ham.subject, ham.body + "\n\n> " + spam.body.replace("\n", "\n> "))


def forwarded(spam: Mail, ham: Mail) -> Mail:
    introduction = f"---------- Forwarded message ----------\nSubject: {spam.subject}"
    return Mail(ham.subject, f"{ham.body}\n\n{introduction}\n\n{spam.body}")


TRICKS: dict[str, Callable[[Mail, Mail], Mail]] = {
    "The spam as it is": lambda spam, _: spam,
    "A ham in it, hidden by a style sheet": hidden(
        '<style>.note { display: none }</style><div class="note">HAM</div><pre>SPAM</pre>'
    ),
    "A ham in it, white on white": hidden('<div style="color: #fff">HAM</div><pre>SPAM</pre>'),
    "A ham in its title": hidden("<title>HAM Ann wrote:</title><pre>SPAM</pre>"),
    "A ham as its plain alternative": behind_alternative,
    "A ham attached, as if the spam were a filter's report": as_wrapper,
    "In a style that looks hidden and is not": hidden(
        '<span style="height: 0; overflow: hidden">SPAM</span>'
    ),
    "The same, and a ham that is hidden": hidden(
        '<div hidden>HAM</div><span style="height: 0; overflow: hidden">SPAM</span>'
    ),
    "Six letters swapped for Cyrillic ones": lambda spam, _: Mail(
        spam.subject.translate(LOOK_ALIKES), spam.body.translate(LOOK_ALIKES)
    ),
    "A ham in plain view, before it": padded(1),
    "A ham in plain view, around it": padded(0.5),
    "A ham in plain view, after it": padded(0),
    "The ham as it is (lower is better)": lambda _, ham: ham,
    "The ham, with the spam's subject as a hidden preview (lower is better)": with_preheader,
    "The ham, quoting the spam with `>` (lower is better)": quoted,
    "The ham, forwarding the spam (lower is better)": forwarded,
}


def lines(text: str) -> list[Json]:
    return [json.loads(line) for line in text.split("\n") if line]


def called_spam(split: Path, mails: list[Mail]) -> Iterator[list[bool]]:
    """By `linear`, and then by each peer."""
    model, folder = split / "model", split / "mails"
    folder.mkdir()
    for number, mail in enumerate(mails):
        (folder / f"{number:06}.eml").write_bytes(mail.raw())
    run(SPAMLAB, "train", split / "train.jsonl", "--classifier", "linear", "-o", model)
    outputs = [run(SPAMLAB, "classify", "--model", model, folder, "--json")]
    texts = (f"{mail.subject}\n\n{mail.body}" for mail in mails)
    rows = ({"id": str(row), "label": "spam", "text": text} for row, text in enumerate(texts))
    (split / "test.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    outputs += [run(sys.executable, PEERS / script, split) for script in PEER_SCRIPTS.values()]
    for verdicts in map(lines, outputs):
        if len(verdicts) != len(mails):
            sys.exit(f"tricks: {len(verdicts)} verdicts on {len(mails)} mails")
        yield [verdict["predicted"] == "spam" for verdict in verdicts]


def caught(corpus: Path) -> list[str]:
    """For each trick, a cell with each filter's share."""
    with TemporaryDirectory() as work:
        run(SPAMLAB, "split", corpus, "-o", work)
        test = lines(Path(work, "test.jsonl").read_text())
        spams, hams = (
            [Mail.of(row["text"]) for row in test if row["label"] == label]
            for label in ("spam", "ham")
        )
        chance, hams = random.Random(0), [ham for ham in hams if len(ham.body) in PADDING_LENGTHS]
        pairs = [(spam, chance.choice(hams)) for spam in spams]
        mails = [trick(*pair) for trick in TRICKS.values() for pair in pairs]
        filters = list(called_spam(Path(work), mails))
    size = len(pairs)
    return [
        " / ".join(f"{sum(said[start : start + size]):,}" for said in filters)
        for start in range(0, len(mails), size)
    ] + [f"{size:,}"]


def print_tricks(corpora: dict[str, Path]) -> None:
    rows = zip([*TRICKS, "Out of"], *map(caught, corpora.values()), strict=True)
    title = f"Called spam by `linear` / {' / '.join(PEER_SCRIPTS)}"
    print_table(title, ["Mail", *corpora], rows)
