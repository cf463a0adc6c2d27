"""Lists the mail of a corpus laid out as SpamAssassin and Enron-Spam are."""

import os
import re
from pathlib import Path

LABEL_FOLDER = re.compile(r"(?:easy_|hard_)?(ham|spam)(?:_2)?")


def labelled_files(corpus: Path) -> list[tuple[Path, str]]:
    found = []
    for folder, _, names in sorted(os.walk(corpus)):
        if label := LABEL_FOLDER.fullmatch(Path(folder).name):
            found += [(Path(folder, name), label[1]) for name in sorted(names) if name != "cmds"]
    return found
