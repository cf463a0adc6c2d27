"""What a scikit-learn user takes for granted."""

import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score, roc_auc_score

import spamlab


def test_a_split_of_sorted_rows_comes_back_shuffled(mail):
    mail = mail.sort_values("label")
    a, b, ya, yb = spamlab.train_test_split(mail.text, mail.label)
    for texts, labels in [(a, ya), (b, yb)]:
        assert texts.index.equals(labels.index)
        changes = (labels != labels.shift()).sum()
        assert changes > len(labels) / 3


def test_the_shuffle_depends_on_the_seed_and_not_on_the_order_of_rows(mail):
    def order(rows, seed):
        return spamlab.train_test_split(rows, random_state=seed)[0].text.tolist()

    assert order(mail, 1) == order(mail[::-1], 1) != order(mail, 2)


CALLS = {
    "split": lambda mail, **seed: spamlab.train_test_split(mail, **seed)[1].id.tolist(),
    "folds": lambda mail, **seed: next(spamlab.SeparatedKFold(**seed).split(mail))[1].tolist(),
    "evaluate": lambda mail, **seed: list(
        spamlab.evaluate("bayes", mail, **seed).predictions.index
    ),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_the_seed_is_0_by_default_and_none_draws_from_numpy(mail, call):
    assert call(mail) == call(mail, random_state=0)
    np.random.seed(7)
    first, second = call(mail, random_state=None), call(mail, random_state=None)
    np.random.seed(7)
    assert call(mail, random_state=None) == first != second


@pytest.mark.parametrize(
    "form",
    [lambda y: y.to_frame(), lambda y: y.to_numpy()[:, None], pl.from_pandas, pd.get_dummies],
)
def test_labels_in_one_column_are_stratified_by(mail, form):
    labels = (mail.label == "spam").astype(int)
    expected = spamlab.train_test_split(mail.text, labels)[1]
    assert spamlab.train_test_split(mail.text, form(labels))[1].equals(expected)
    folds = spamlab.SeparatedKFold(5).split(mail.text, form(labels))
    assert [labels[test].sum() for _, test in folds] == [40] * 5


def test_the_labels_are_found_among_other_arrays(mail):
    expected = spamlab.train_test_split(mail.text, mail.label)[1]
    weights, desks = np.linspace(0, 1, len(mail)), np.arange(len(mail)) % 7
    for others in [
        (mail.id, mail.label),
        (mail.label, mail.id),
        (weights, desks, mail.label),
        (mail.label, mail.label == "spam"),
    ]:
        assert spamlab.train_test_split(mail.text, *others)[1].equals(expected)
    with pytest.raises(ValueError, match="Name them with stratify="):
        spamlab.train_test_split(mail.text, desks, np.arange(len(mail)) % 5)


@pytest.mark.parametrize(
    "name", ["mail/{}.txt", "{}.eml", "corpus/spam/{}", "m{}", "My Mail/Junk Email/message {}.eml"]
)
def test_names_are_not_taken_for_the_mail(mail, name):
    with pytest.raises(ValueError, match="Give the texts first"):
        spamlab.train_test_split([name.format(row) for row in mail.index], mail.text)


def test_names_of_files_alone_are_refused(mail, tmp_path):
    paths = [str(tmp_path / str(row)) for row in mail.index]
    for row, text in enumerate(mail.text):
        (tmp_path / str(row)).write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match="names of files"):
        spamlab.train_test_split(paths, mail.label)
    with pytest.raises(ValueError, match="names of files"):
        spamlab.groups(paths)


class SureOfItself(ClassifierMixin, BaseEstimator):
    """Its probabilities of spam are all far below what a difference from 1 can show."""

    def fit(self, texts, labels):
        self.classes_ = np.unique(labels)
        return self

    def predict(self, texts):
        return self.classes_[self.predict_proba(texts).argmax(axis=1)]

    def predict_proba(self, texts):
        spam = np.array([10.0 ** -(20 + len(text) % 200) for text in texts])
        return np.column_stack([1 - spam, spam])


def test_tiny_probabilities_rank_as_in_scikit_learn(mail):
    report = spamlab.evaluate(SureOfItself(), mail)
    tested = mail.loc[report.predictions.index]
    expected = roc_auc_score(tested.label, SureOfItself().predict_proba(tested.text)[:, 1])
    assert report.roc_auc == pytest.approx(expected) != 0.5


@pytest.mark.parametrize("columns", ["text", ["text"], ["text", "label"]])
def test_bytes_are_refused_in_a_frame_as_in_a_series(mail, columns):
    mail["text"] = mail.text.map(str.encode)
    with pytest.raises(TypeError, match=r"is bytes, not text.*decode\(\)"):
        spamlab.groups(mail[columns])


@pytest.mark.parametrize(("fitted", "scored"), [(int, bool), (bool, int), (int, float)])
def test_score_compares_labels_by_value(mail, fitted, scored):
    a, b, ya, yb = spamlab.train_test_split(mail.text, mail.label == "spam")
    model = spamlab.Classifier("bayes").fit(a, ya.astype(fitted))
    expected = accuracy_score(yb.astype(scored), model.predict(b))
    assert model.score(b, yb.astype(scored)) == expected > 0.8


class Dataset:
    """As much of Hugging Face's as the advice speaks of."""

    def __init__(self, frame):
        self.frame, self.column_names = frame, list(frame)

    def __len__(self):
        return len(self.frame)

    def __iter__(self):
        return iter(self.frame.to_dict("records"))

    def to_pandas(self):
        return self.frame


@pytest.mark.parametrize("call", [spamlab.groups, spamlab.train_test_split, spamlab.audit])
def test_the_advice_on_a_dataset_works(mail, call):
    with pytest.raises(TypeError, match=r"to_pandas\(\)"):
        call(Dataset(mail))
    assert call(Dataset(mail).to_pandas()) is not None


def test_records_are_not_to_be_turned_into_text(mail):
    with pytest.raises(TypeError, match="Give the texts alone"):
        spamlab.groups(mail.to_dict("records"))


def test_results_pickle(mail):
    evaluation, audit = spamlab.evaluate("bayes", mail), spamlab.audit(mail[:500], mail[500:])
    for result in (evaluation, audit, spamlab.leaks("bayes", mail, only="training-data")):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy.to_dict(), str(copy)) == (result.to_dict(), str(result))
    assert pickle.loads(pickle.dumps(evaluation)).predictions.equals(evaluation.predictions)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(audit))))
    assert copy.rows.equals(audit.rows) and copy.pairs.equals(audit.pairs)


def test_a_model_reads_the_column_that_it_was_trained_on(mail, tmp_path):
    model = spamlab.Classifier("bayes").fit(
        pd.DataFrame({"content_raw": mail.text, "n": mail.index}), mail.label
    )
    model.save(tmp_path / "model")
    new = pd.DataFrame({"notes": mail.text[0] * 9, "content_raw": mail.text})
    for one in (model, spamlab.Classifier.load(tmp_path / "model")):
        assert one.predict(new).tolist() == model.predict(mail.text).tolist()


def test_a_stray_label_is_set_aside_and_the_other_rows_keep_their_index(mail):
    mail.index = mail.index * 3
    mail.loc[6, "label"] = "spma"
    with pytest.warns(UserWarning, match="spma"):
        tested = spamlab.evaluate("bayes", mail, folds=2).predictions
    assert sorted(tested.index) == sorted(mail.index.drop(6))
    assert tested.label.tolist() == mail.label[tested.index].tolist()
    with pytest.warns(UserWarning, match="spma"):
        rows = spamlab.audit(mail).rows
    assert rows.id.tolist() == mail.id[rows.index].tolist()
