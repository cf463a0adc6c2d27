"""The overlap classifier in Python: from mail files to the accuracy on a random fifth.

Usage: python word_overlap.py CORPUS
"""

import email
import re
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import train_test_split
from sparse_dot_topn import sp_matmul_topn

from mail_folders import labelled_files

TAG = re.compile(r"<[^<>]*>")


def subject_and_body(path: Path) -> str:
    mail = email.message_from_bytes(path.read_bytes())
    texts = [str(mail["subject"] or "")]
    for part in mail.walk():
        body = part.get_payload(decode=True) if part.get_content_maintype() == "text" else None
        if isinstance(body, bytes):
            try:
                text = body.decode(part.get_content_charset("utf-8"), errors="replace")
            except LookupError:
                text = body.decode("latin-1")
            texts.append(TAG.sub(" ", text) if part.get_content_subtype() == "html" else text)
    return "\n".join(texts)


def main(corpus: Path) -> None:
    files = labelled_files(corpus)
    texts = [subject_and_body(path) for path, _ in files]
    labels = np.array([label for _, label in files])
    train, test, train_labels, test_labels = train_test_split(
        texts, labels, test_size=0.2, stratify=labels, random_state=0
    )
    words = CountVectorizer(binary=True, token_pattern=r"\w+", dtype=np.int32)
    stored = words.fit_transform(train).T.tocsr()
    nearest = sp_matmul_topn(words.transform(test), stored, top_n=1, n_threads=2)
    predicted = train_labels[np.ravel(nearest.argmax(axis=1))]
    print(f"accuracy {np.mean(predicted == test_labels):.4f} on {len(test)} of {len(files)} mails")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
