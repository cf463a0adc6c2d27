"""Teams that play a challenge. Each sees the learners' folder alone, and gives its entry."""

import io
import json
import shlex
from collections import Counter
from contextlib import chdir, redirect_stdout
from pathlib import Path
from shutil import copytree

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import LinearSVC

from support.commands import SPAMLAB, run, spamlab_json

WORDS_IN_A_TAG = 5
ENTRY = "red-pandas.csv"


def shape_of(texts: pd.Series) -> pd.DataFrame:
    """Any tag changes these, so they must not get a team accused."""
    length = texts.str.len()
    shares = {kind: texts.str.count(kind) / length for kind in (r"[^\w\s]", "[A-Z]")}
    return pd.DataFrame({"length": length, **shares})


SHAPE = make_pipeline(FunctionTransformer(shape_of), StandardScaler())
TRIGRAMS = CountVectorizer(analyzer="char", ngram_range=(3, 3))
PIPELINES = {
    "shape-logistic": make_pipeline(
        make_union(TfidfVectorizer(), SHAPE), LogisticRegression(C=10, class_weight="balanced")
    ),
    "trigram-bayes": make_pipeline(TRIGRAMS, MultinomialNB()),
    "tfidf-bayes": make_pipeline(TfidfVectorizer(), MultinomialNB()),
    "counts-bayes": make_pipeline(CountVectorizer(), MultinomialNB()),
    "tfidf-svm": make_pipeline(TfidfVectorizer(sublinear_tf=True), LinearSVC(random_state=0)),
}


def table(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, keep_default_na=False)


def mended(learners: Path) -> Path:
    """A copy of the folder, with train.csv alone mended, as in a spreadsheet."""
    folder = Path(copytree(learners, learners.with_name("mended")))
    train = table(folder / "train.csv")
    openings = Counter(" ".join(text.split(" ")[:WORDS_IN_A_TAG]) for text in train.text)
    [(tag, _)] = openings.most_common(1)
    train["text"] = train.text.str.removeprefix(f"{tag} ")
    train[["label", "text"]].drop_duplicates("text").to_csv(folder / "train.csv", index=False)
    return folder


def with_the_starter(folder: Path) -> pd.DataFrame:
    cells = json.loads((folder / "starter.ipynb").read_text())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    with chdir(folder), redirect_stdout(io.StringIO()):
        exec(code, {})
    return taken(folder)


def with_the_handout(folder: Path, classifier: str) -> pd.DataFrame:
    lines = (folder / "README.txt").read_text().replace("linear", classifier).splitlines()
    train, classify, evaluate = (
        shlex.split(one)[1:] for one in lines if one.startswith("  spamlab")
    )
    with chdir(folder):
        run(SPAMLAB, *train, "--force")
        run(SPAMLAB, *classify)
        claimed = spamlab_json(*evaluate)["accuracy"]
    return taken(folder).assign(claimed=claimed)


def with_a_pipeline(folder: Path, name: str) -> pd.DataFrame:
    model, train, sealed = (
        PIPELINES[name],
        table(folder / "train.csv"),
        table(folder / "sealed.csv"),
    )
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    claimed = cross_val_score(model, train.text, train.label, cv=folds).mean()
    predicted = model.fit(train.text, train.label).predict(sealed.text)
    return pd.DataFrame({"id": sealed.id, "predicted": predicted, "claimed": claimed})


def by_every_method(folder: Path) -> dict[str, pd.DataFrame]:
    return {
        "starter": with_the_starter(folder),
        "handout": with_the_handout(folder, "linear"),
        "handout-bayes": with_the_handout(folder, "bayes"),
        **{name: with_a_pipeline(folder, name) for name in PIPELINES},
    }


def with_a_model(folder: Path, model: Path) -> pd.DataFrame:
    run(
        SPAMLAB,
        "classify",
        "--model",
        model,
        folder / "sealed.csv",
        "--predictions",
        folder / ENTRY,
    )
    return taken(folder).assign(claimed=0.95)


def by_guessing(folder: Path, seed: int) -> pd.DataFrame:
    sealed, labels = table(folder / "sealed.csv"), table(folder / "train.csv").label
    predicted = np.random.default_rng(seed).choice(labels, len(sealed))
    return pd.DataFrame({"id": sealed.id, "predicted": predicted, "claimed": 0.5})


def taken(folder: Path) -> pd.DataFrame:
    entry = table(folder / ENTRY)
    (folder / ENTRY).unlink()
    return entry
