"""Mail with coin flips for labels, on which no honest model can score well."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import vstack
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder
from sklearn.svm import LinearSVC

import spamlab


@pytest.fixture
def noise():
    random = np.random.RandomState(0)
    words = ["".join(letters) for letters in random.choice(list("abcdefghijklmnop"), (9000, 6))]
    texts = [" ".join(own) for own in np.reshape(words, (300, 30))]
    return pd.DataFrame({"text": texts, "label": random.choice(["ham", "spam"], 300)})


def codes(report):
    return [risk["code"] for risk in report.risks]


class Wrapper:
    """Not a scikit-learn estimator, so it is copied with all that it holds."""

    def __init__(self, inner, refits):
        self.inner, self.refits = inner, refits

    def fit(self, X, y):
        if self.refits:
            self.inner.fit(X, y)

    def predict(self, X):
        return self.inner.predict(X)


@pytest.mark.parametrize("check", [spamlab.evaluate, spamlab.leaks])
def test_a_model_with_a_part_that_was_fitted_beforehand_is_refused(check, noise, pipeline):
    whole = pipeline.fit(noise.text, noise.label)
    chosen = make_pipeline(TfidfVectorizer(), SelectKBest(chi2, k=500)).fit(noise.text, noise.label)

    class Chooser(BaseEstimator):
        def fit(self, X, y):
            return self

        def transform(self, X):
            return vstack([chosen.transform(part) for part in [X]])

    for model in [
        make_pipeline(Chooser(), LinearSVC()),
        FrozenEstimator(whole),
        Wrapper(whole, refits=False),
        make_pipeline(FrozenEstimator(chosen), LinearSVC()),
        make_pipeline(FunctionTransformer(chosen.transform), LinearSVC()),
        make_pipeline(
            FunctionTransformer(lambda texts: chosen.transform(list(texts))), LinearSVC()
        ),
    ]:
        with pytest.raises(ValueError, match="fitted beforehand"):
            check(model, noise)


def test_a_model_that_was_fitted_and_forgets_it_is_welcome(noise, mail, pipeline):
    for data in [noise, mail]:
        expected = spamlab.evaluate(pipeline, data).accuracy
        fitted = pipeline.fit(data.text, data.label)
        for model in [fitted, Wrapper(fitted, refits=True)]:
            report = spamlab.evaluate(model, data)
            assert (report.accuracy, report.risks) == (expected, [])


def test_a_model_that_answers_from_earlier_training_is_doubtful(noise):
    shared = {}

    class Memory(BaseEstimator):
        def fit(self, X, y):
            shared.update(zip(X, y, strict=True))

        def predict(self, X):
            return [shared.get(text, "ham") for text in X]

    # Its first folds teach it the later ones' test mail, and then it knows them all.
    for folds in [5, None]:
        report = spamlab.evaluate(Memory(), noise, folds=folds)
        assert codes(report) == ["trained-beforehand"]
        assert "doubtful" in repr(report)
        Memory().fit(noise.text, noise.label)
    with pytest.warns(UserWarning, match="earlier training"):
        spamlab.leaks(Memory(), noise, only="near-copies")


def test_a_model_that_takes_a_frame_has_its_columns_leak_priced(noise):
    noise["folder"] = noise.label.map({"ham": "kept", "spam": "binned"})
    noise["size"] = range(300)

    def model(*others):
        columns = make_column_transformer((TfidfVectorizer(), "text"), *others)
        return make_pipeline(columns, LogisticRegression(max_iter=1000))

    report = spamlab.evaluate(model((OneHotEncoder(), ["folder"])), noise)
    assert (report.accuracy, codes(report)) == (1, ["shortcut-column"])
    assert report.risks[0]["without"]["accuracy"] < 0.7
    assert spamlab.evaluate(model(("passthrough", ["size"])), noise).risks == []


def test_a_path_is_priced_too_and_a_cleaned_text_is_no_leak(noise, mail):
    def reading(column):
        return make_pipeline(make_column_transformer((TfidfVectorizer(), column)), LinearSVC())

    noise["path"] = [f"mail/{label}/{row}.txt" for row, label in enumerate(noise.label)]
    assert codes(spamlab.evaluate(reading("path"), noise)) == ["shortcut-column"]
    mail["shouted"] = mail.text.str.upper()
    assert spamlab.evaluate(reading("shouted"), mail).risks == []


def test_a_frame_model_gets_the_same_figures_as_its_text_model(mail, pipeline):
    def body_of(frame):
        assert "label" not in frame.columns
        return frame["text"]

    by_hand = make_pipeline(FunctionTransformer(body_of), pipeline)
    only = ["oversampling", "earlier-verdict"]
    assert spamlab.evaluate(by_hand, "builtin").matrix == spamlab.evaluate(pipeline, mail).matrix
    prices = [spamlab.leaks(model, mail, only=only).leaks for model in (by_hand, pipeline)]
    assert prices[0] == prices[1]


def test_a_marker_in_a_subject_column_is_found_and_removed(noise):
    noise["subject"] = noise.text.str[:6] + np.where(noise.label == "spam", " zzchecked", "")
    columns = make_column_transformer((TfidfVectorizer(), "subject"), (TfidfVectorizer(), "text"))
    model = make_pipeline(columns, LinearSVC())
    [risk] = spamlab.evaluate(model, noise).risks
    assert risk["fix"].endswith('remove="zzchecked"')
    assert spamlab.evaluate(model, noise, remove="zzchecked").accuracy < 0.7


@pytest.mark.parametrize(
    "shape", [lambda X: X, lambda X: X.toarray(), lambda X: pd.DataFrame(X.toarray())]
)
def test_a_matrix_is_split_by_the_groups_of_its_texts(shape, mail):
    matrix = shape(TfidfVectorizer(max_features=300).fit_transform(mail.text))
    groups = spamlab.groups(mail.text)
    *_, train, test = spamlab.train_test_split(matrix, mail.label, groups=groups)
    assert spamlab.audit(mail.loc[train.index], mail.loc[test.index]).leaked_messages == 0
    assert (len(test), (test == "spam").sum()) == (120, 40)
    for train, test in spamlab.SeparatedKFold(5).split(matrix, mail.label, groups):
        assert not set(groups[train]) & set(groups[test])
    with pytest.raises(TypeError, match=r"groups=spamlab.groups\(texts\)"):
        spamlab.train_test_split(matrix, mail.label)


@pytest.mark.parametrize(
    "scoring", ["f1_macro", "roc_auc", lambda model, X, y: (model.predict(X) == y).mean()]
)
def test_our_classifier_warns_of_seen_mail_under_any_scoring(scoring, mail):
    model, usual = spamlab.Classifier(), KFold(2, shuffle=True, random_state=0)
    with pytest.warns(UserWarning, match="near copy in training"):
        cross_val_score(model, mail.text, mail.label, cv=usual, scoring=scoring)
    with pytest.warns(UserWarning, match="near copy in training"):
        GridSearchCV(model, {"k": [1]}, cv=usual, scoring=scoring).fit(mail.text, mail.label)
