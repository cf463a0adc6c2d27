"""scikit-learn's usual text classifier, on a spamlab split of ham and spam.

Usage: python tfidf_svm.py SPLIT > predictions.jsonl
"""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from split_files import print_predictions, read_messages


def main(split: Path) -> None:
    train, test = read_messages(split / "train.jsonl"), read_messages(split / "test.jsonl")
    model = make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=0))
    model.fit([m["text"] for m in train], [m["label"] == "spam" for m in train])
    print_predictions(test, model.decision_function([m["text"] for m in test]), cutoff=0)


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
