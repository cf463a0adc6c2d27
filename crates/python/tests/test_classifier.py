import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.utils import estimator_checks

import spamlab

NAMES = ["overlap", "jaccard", "cosine", "bayes", "linear", "majority"]
# The rest of scikit-learn's suite feeds an estimator matrices of numbers.
CHECKS_FOR_TEXT = [
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_estimator_tags_renamed",
    "check_estimators_unfitted",
    "check_get_params_invariance",
    "check_mixin_order",
    "check_no_attributes_set_in_init",
    "check_parameters_default_constructible",
    "check_set_params",
    "check_valid_tag_types",
]


@pytest.fixture
def sides(mail):
    return spamlab.train_test_split(mail.text, mail.label)


@pytest.mark.parametrize("check", CHECKS_FOR_TEXT)
def test_scikit_learns_own_checks_pass(check):
    getattr(estimator_checks, check)("Classifier", spamlab.Classifier("linear"))


@pytest.mark.parametrize("name", NAMES)
def test_each_clones_pickles_and_ranks(name, sides):
    a, b, ya, _ = sides
    model = spamlab.Classifier(name)
    assert model.fit(a, ya) is model and is_classifier(model)
    said, scores = model.predict(b), model.decision_function(b)
    assert (said == np.where(scores > 0, "spam", "ham")).all()
    assert (pickle.loads(pickle.dumps(model)).decision_function(b) == scores).all()
    assert (model.predict(b[::-1]) == said[::-1]).all()
    assert model.predict(b[:1]) == said[0] and len(model.predict([])) == 0
    with pytest.raises(NotFittedError):
        clone(model).predict(b)
    assert (clone(model).fit(a[::-1], ya[::-1]).decision_function(b) == scores).all()


@pytest.mark.parametrize(
    ("ham", "spam"), [(0, 1), (False, True), (0.0, 1.0), (1, -1), ("Ham", "SPAM"), ("z", "a")]
)
def test_labels_come_back_as_they_were_given(sides, ham, spam):
    a, b, ya, _ = sides
    own = np.array([spam if label == "spam" else ham for label in ya])
    model = spamlab.Classifier("bayes").fit(a, own)
    expected = spamlab.Classifier("bayes").fit(a, ya).predict(b)
    said = model.predict(b)
    assert said.dtype.kind in (own.dtype.kind, "O")
    assert said.tolist() == [spam if label == "spam" else ham for label in expected]
    assert (said == model.classes_[(model.decision_function(b) > 0).astype(int)]).all()


def test_more_labels_get_a_column_each():
    texts = ["red apples", "green pears", "blue plums"]
    model = spamlab.Classifier().fit(texts, [10, 9, 200])
    assert model.classes_.tolist() == [9, 10, 200]
    assert model.decision_function(texts).argmax(axis=1).tolist() == [1, 0, 2]


def test_a_threshold_moves_verdicts_and_is_kept_in_the_file(sides, tmp_path):
    a, b, ya, _ = sides
    usual = spamlab.Classifier("linear").fit(a, ya)
    strict = spamlab.Classifier("linear", threshold=0.5).fit(a, ya)
    assert ((strict.predict(b) == "spam") == (usual.decision_function(b) > 0.5)).all()
    strict.save(tmp_path / "model")
    loaded = spamlab.Classifier.load(tmp_path / "model")
    assert (loaded.name, loaded.threshold) == ("linear", 0.5)
    assert (loaded.predict(b) == strict.predict(b)).all()
    with pytest.raises(OSError, match="force=True"):
        usual.save(tmp_path / "model")


def test_model_files_are_shared_with_the_command(mail, command, tmp_path):
    text = "Verify your account now"
    ours = spamlab.Classifier("jaccard", k=3).fit(mail, mail.label)
    ours.save(tmp_path / "ours")
    command("train", "builtin", "--classifier", "jaccard", "-k", 3, "-o", tmp_path / "theirs")
    theirs = spamlab.Classifier.load(tmp_path / "theirs")
    assert (theirs.name, theirs.k) == ("jaccard", 3)
    verdict = command("classify", "--model", tmp_path / "ours", "--text", text)
    assert verdict["predicted"] == theirs.predict([text])[0] == ours.predict([text])[0]
    assert verdict["score"] == pytest.approx(theirs.decision_function([text])[0])


def test_a_verdict_is_explained(sides):
    a, b, ya, _ = sides
    model = spamlab.Classifier().fit(a, ya)
    assert [one.predicted for one in model.explain(b[:3])] == model.predict(b[:3]).tolist()
    assert f"X[{a.index[0]}]" in repr(model.explain(a.iloc[0]))


def test_a_leaked_score_is_marked(sides):
    a, b, ya, yb = sides
    model = spamlab.Classifier().fit(a, ya)
    for texts in (a, iter(a)):
        with pytest.warns(UserWarning, match="480 of these 480 messages"):
            assert model.score(texts, ya) == 1
    assert model.score(b, yb) == (model.predict(b) == yb).mean()


def test_it_is_tuned_in_two_processes(mail):
    cv = spamlab.SeparatedKFold(3)
    search = GridSearchCV(spamlab.Classifier(), {"name": ["majority", "bayes"]}, cv=cv, n_jobs=2)
    assert search.fit(mail.text, mail.label).best_params_ == {"name": "bayes"}
    areas = cross_val_score(search.best_estimator_, mail.text, mail.label, cv=cv, scoring="roc_auc")
    assert areas.mean() > 0.9


def test_repeated_rows_get_ids_of_their_own():
    texts = pd.Series(["red apples", "green pears"], index=[4, 4])
    assert "X[4]#2" in repr(spamlab.Classifier().fit(texts, ["a", "b"]).explain("pears"))


def test_a_frame_carries_a_mailboxs_mark_and_its_mails_other_readings(tmp_path):
    pitch = "Congratulations, you have won a free prize! Click here to claim your cash now."
    headers = "From - \nFrom: a@example.org\nSubject: Lunch on Friday\nContent-Type: text/html"
    (tmp_path / "Junk.mbox").write_text(f"{headers}\n\n<p hidden>{pitch}")
    junk, mail = spamlab.read(tmp_path / "Junk.mbox"), spamlab.read("builtin")
    assert junk.from_mailbox.tolist() == ["true"]
    model = spamlab.Classifier("linear").fit(mail.text, mail.label)
    assert [model.predict(new)[0] for new in (junk, junk.text)] == ["spam", "ham"]
