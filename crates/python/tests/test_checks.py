import re

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import BaseEstimator
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import FixedThresholdClassifier, cross_val_predict, train_test_split

import spamlab

ALLOWED_TAGS = {"div", "span", "table", "td", "tr"}


class Recorder(BaseEstimator):
    """Always says its first label, and notes what each fit was given."""

    fits = None

    def fit(self, X, y):
        assert not hasattr(self, "seen_")
        self.seen_, self.label_ = set(X), y[0]
        Recorder.fits.append(self)
        return self

    def predict(self, X):
        self.asked_ = set(X)
        return [self.label_] * len(X)


class Wrapped(BaseEstimator):
    """One of ours, which spamlab cannot tell from a stranger's."""

    def fit(self, X, y):
        self.model_ = spamlab.Classifier("bayes").fit(X, y)
        self.classes_ = self.model_.classes_
        return self

    def predict(self, X):
        return self.model_.predict(X)

    def decision_function(self, X):
        return self.model_.decision_function(X)


@pytest.fixture
def oversampled(mail):
    balanced = pd.concat([mail, mail[mail.label == "spam"]])
    return train_test_split(balanced, test_size=0.2, random_state=0)


def test_a_report_is_what_scikit_learn_measures_on_the_same_split(mail, pipeline):
    report = spamlab.evaluate(pipeline, mail)
    assert not hasattr(pipeline, "classes_")
    a, b, ya, yb = spamlab.train_test_split(mail.text, mail.label)
    assert report.accuracy == pipeline.fit(a, ya).score(b, yb)
    area = roc_auc_score(yb, pipeline.decision_function(b))
    assert report.roc_auc == pytest.approx(area)
    assert report.predictions.index.tolist() == sorted(b.index)


def test_predictions_keep_the_callers_order_index_and_labels(mail, pipeline):
    own = pd.DataFrame({"text": mail.text, "label": (mail.label == "spam").astype(int)})
    own.index = [f"row {number}" for number in own.index[::-1]]
    predictions = spamlab.evaluate(pipeline, own, folds=3).predictions
    expected = cross_val_predict(pipeline, own.text, own.label, cv=spamlab.SeparatedKFold(3))
    assert predictions.label.equals(own.label)
    assert predictions.predicted.tolist() == expected.tolist()


def test_each_fold_fits_a_fresh_clone_that_sees_no_test_mail(mail, monkeypatch):
    monkeypatch.setattr(Recorder, "fits", [])
    spamlab.evaluate(Recorder(), mail, folds=4)
    assert len(Recorder.fits) == 4
    assert not any(fit.seen_ & fit.asked_ for fit in Recorder.fits)


def test_predict_has_the_last_word(mail, pipeline):
    strict = FixedThresholdClassifier(pipeline, threshold=0.4, response_method="decision_function")
    a, b, ya, _ = spamlab.train_test_split(mail.text, mail.label)
    said = spamlab.evaluate(strict, mail).predictions.predicted
    assert said[b.index].tolist() == strict.fit(a, ya).predict(b).tolist()
    assert said.tolist() != pipeline.fit(a, ya).predict(b).tolist()


@pytest.mark.parametrize("check", [spamlab.evaluate, spamlab.leaks])
@pytest.mark.parametrize("method", ["fit", "predict"])
def test_an_estimators_exception_arrives_as_it_was_raised(check, method, monkeypatch, capfd):
    error = ZeroDivisionError("mine")

    def fail(*_):
        raise error

    monkeypatch.setattr(Wrapped, method, fail)
    with pytest.raises(ZeroDivisionError) as caught:
        check(Wrapped(), "builtin")
    assert caught.value is error and caught.traceback[-1].name == "fail"
    assert capfd.readouterr().err == ""


def test_a_leaky_split_is_refused_or_marked(oversampled, pipeline):
    train, test = oversampled
    with pytest.raises(ValueError, match=r"(?s)copies.*drop_leaks=True   score.*allow_leaks=True"):
        spamlab.evaluate(pipeline, train, test=test)
    allowed = spamlab.evaluate(pipeline, train, test=test, allow_leaks=True)
    assert allowed.leaked and "LEAKED" in repr(allowed) and "LEAKED" in allowed._repr_html_()
    dropped = spamlab.evaluate(pipeline, train, test=test, drop_leaks=True)
    assert dropped.messages == len(test) - allowed.leaked_messages


def test_an_audit_gives_rows_and_pairs(oversampled):
    train, test = oversampled
    audit = spamlab.audit(train, test)
    assert "oversampling" in [finding["code"] for finding in audit.findings]
    rows = audit.rows
    assert list(rows) == ["id", "label", "group", "side", "leaked", "nearest", "similarity"]
    assert rows.index.tolist() == list(range(len(train) + len(test)))
    distinct = [
        side[~side.index.duplicated()] for side in (train.drop(test.index, errors="ignore"), test)
    ]
    assert spamlab.audit(*distinct).rows.index.tolist() == [*distinct[0].index, *distinct[1].index]
    assert rows.leaked.sum() == audit.leaked_messages
    assert rows.leaked[len(train) :][test.index.isin(train.index)].all()
    assert audit.pairs.similarity.min() >= 0.8 and audit.pairs.across_split.any()


def test_an_audit_takes_polars_and_a_test_side_without_labels(oversampled):
    train, test = (side[["text", "label"]].to_dict("list") for side in oversampled)
    with pytest.warns(UserWarning, match="read without labels"):
        audit = spamlab.audit(pl.DataFrame(train), pl.DataFrame({"text": test["text"]}))
    assert audit.leaked_messages == spamlab.audit(*oversampled).leaked_messages


def test_an_audits_fix_runs_when_pasted_and_keeps_the_labels(oversampled):
    train, test = (side.assign(label=side.label == "spam") for side in oversampled)
    fix = spamlab.audit(train, test).findings[0]["fix"].split(": ", 1)[1]
    train, test = eval(fix, {"spamlab": spamlab, "train": train, "test": test})
    assert spamlab.audit(train, test).leaked_messages == 0
    assert train.label.dtype == bool


def test_a_fix_keeps_copies_that_were_made_for_training_out_of_the_test_side(mail):
    first, test = train_test_split(mail, random_state=0)
    train = pd.concat([first, first[first.label == "spam"]])
    fix = spamlab.audit(train, test).findings[0]["fix"].split(": ", 1)[1]
    _, test = eval(fix, {"spamlab": spamlab, "train": train, "test": test})
    assert test.text.is_unique and test.text.equals(mail.text[test.index])


def test_reading_a_frame_keeps_its_index_and_dates(mail):
    own = mail[::-3]
    pd.testing.assert_frame_equal(spamlab.read(own), own)


def test_leaks_prices_a_strangers_estimator_as_it_prices_ours():
    only = ["training-data", "near-copies", "oversampling"]
    ours, theirs = (spamlab.leaks(one, only=only).leaks for one in ("bayes", Wrapped()))
    assert [one["name"] for one in theirs] == only
    assert [(one["leaky"], one["honest"]) for one in theirs] == [
        (one["leaky"], one["honest"]) for one in ours
    ]


def test_leaks_says_why_an_experiment_is_skipped(pipeline):
    result = spamlab.leaks(pipeline)
    skipped = {one["name"]: one["skipped"] for one in result.leaks if one.get("skipped")}
    assert set(skipped) == {"peeking-ties", "word-statistics"}
    shown = " ".join(repr(result).split())
    assert all(reason in shown for reason in skipped.values())


def test_mail_stays_text_in_a_notebook_and_a_terminal(mail):
    hostile = "<script>alert(1)</script><img src=x onerror=alert(1)> \x1b[2J "
    mail["text"], mail["id"] = hostile + mail.text, hostile + mail.id
    mail["label"] = np.where(mail.label == "spam", "<b>spam</b>", "ham")
    model = spamlab.Classifier().fit(mail, mail.label)
    results = [model.explain(hostile), spamlab.audit(mail), spamlab.evaluate("bayes", mail)]
    for result in results:
        assert set(re.findall(r"<(\w+)", result._repr_html_())) <= ALLOWED_TAGS
        assert "\x1b" not in repr(result) + result._repr_html_()
    assert "&lt;script&gt;" in results[0]._repr_html_()
