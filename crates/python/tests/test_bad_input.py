import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

import spamlab
from spamlab import Classifier, SeparatedKFold, evaluate, train_test_split

TEXTS, LABELS = ["red apples", "green pears", "blue plums", "old figs"], ["a", "b", "a", "b"]
FRAME = pd.DataFrame({"text": TEXTS, "label": LABELS})
TAKERS = {
    "train_test_split": train_test_split,
    "split": SeparatedKFold(2).split,
    "fit": Classifier().fit,
}


@pytest.mark.parametrize("take", TAKERS.values(), ids=TAKERS)
@pytest.mark.parametrize(
    ("texts", "labels", "kind", "advice"),
    [
        ([*TEXTS[:3], None], LABELS, ValueError, r"missing texts \(1, the first at 3\).*dropna"),
        (FRAME.assign(text=[np.nan, *TEXTS[1:]]), LABELS, ValueError, "the first at 0"),
        (TEXTS, LABELS[:3], ValueError, "4 texts, but y has 3"),
        (TEXTS, [*LABELS[:3], None], ValueError, "missing labels"),
        (np.ones((4, 3)), LABELS, TypeError, "matrix of numbers.*Pipeline"),
        (csr_array(np.ones((4, 3))), LABELS, TypeError, "matrix of numbers"),
        (pd.DataFrame(np.ones((4, 3))), LABELS, TypeError, "matrix of numbers"),
        ([1, 2, 3, 4], LABELS, TypeError, "int, not text"),
        ([b"bytes"] * 4, LABELS, TypeError, "bytes, not text"),
        ("one text", LABELS, TypeError, "one str, not a list"),
        (None, LABELS, TypeError, "NoneType"),
        ([], [], ValueError, "no messages"),
    ],
)
def test_bad_texts_and_labels_are_named(take, texts, labels, kind, advice):
    with pytest.raises(kind, match=advice):
        take(texts, labels)


@pytest.mark.parametrize(
    ("call", "kind", "advice"),
    [
        (lambda: spamlab.read("no such mail"), FileNotFoundError, "no such mail"),
        (lambda: spamlab.read("builtin", textcolumn="a"), TypeError, "textcolumn"),
        (lambda: spamlab.read(FRAME, text_column="body"), ValueError, "body"),
        (lambda: spamlab.read(FRAME.assign(label=[None, *LABELS[1:]])), ValueError, r"mail\[0\]"),
        (lambda: spamlab.groups(TEXTS, similarity=80), ValueError, "similarity=80"),
        (lambda: train_test_split(FRAME, test_size=1.5), ValueError, "test_size"),
        (lambda: train_test_split(FRAME, random_state=-1), ValueError, "random_state=-1"),
        (lambda: train_test_split(FRAME, shuffle=False), ValueError, 'by="time"'),
        (lambda: train_test_split(FRAME, by="colour"), ValueError, "sender"),
        (lambda: train_test_split(FRAME, by="sender"), ValueError, "sender"),
        (lambda: train_test_split(TEXTS, by="time"), ValueError, "whole DataFrame"),
        (lambda: train_test_split(LABELS * 9, list(map(str, range(36)))), ValueError, "first"),
        (lambda: SeparatedKFold(1), ValueError, "at least 2"),
        (lambda: SeparatedKFold(5).split(TEXTS, LABELS), ValueError, "too few to divide 5 ways"),
        (lambda: Classifier("svm").fit(TEXTS, LABELS), ValueError, "linear"),
        (lambda: Classifier("bayes", k=3).fit(TEXTS, LABELS), ValueError, "no neighbours"),
        (lambda: Classifier().fit(TEXTS, ["a", "A", "b", "b"]), ValueError, "only in case"),
        (lambda: Classifier.load(__file__), ValueError, "model"),
        (lambda: evaluate(LinearSVC, FRAME), TypeError, "make_pipeline"),
        (lambda: evaluate(TfidfVectorizer(), FRAME), TypeError, "fit and predict"),
        (lambda: evaluate("bayes", FRAME.text), TypeError, "pandas.DataFrame"),
        (lambda: evaluate("bayes", FRAME, test=FRAME, folds=2), ValueError, "folds="),
        (lambda: evaluate("bayes", "builtin", positive="eggs"), ValueError, "eggs"),
        (lambda: spamlab.leaks("bayes", only="gas"), ValueError, "near-copies"),
    ],
)
def test_advice_is_in_pythons_terms(call, kind, advice):
    with pytest.raises(kind, match=advice) as caught:
        call()
    assert "--" not in str(caught.value)
