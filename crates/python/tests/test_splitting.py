import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    learning_curve,
)
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import spamlab

OFFER = "claim your free prize today from our friendly lottery office in town"
FORMS = {
    "list": list,
    "tuple": tuple,
    "array of str": lambda column: np.array(list(column)),
    "array of objects": lambda column: np.array(list(column), dtype=object),
    "pandas": lambda column: column.set_axis(column.index[::-1] * 3),
    "categories": lambda column: column.astype("category"),
    "polars": lambda column: pl.Series(list(column)),
}


def plain(folds):
    return [(train.tolist(), test.tolist()) for train, test in folds]


def crosses(keys, folds):
    keys = np.asarray(keys)
    return any(set(keys[train]) & set(keys[test]) for train, test in folds)


def test_groups_join_near_copies_and_keep_the_index():
    texts = pd.Series([OFFER, "lunch at noon", OFFER + " now", OFFER.upper()], index=list("dcba"))
    groups = spamlab.groups(texts)
    assert groups.index.tolist() == list("dcba")
    assert groups["d"] == groups["b"] == groups["a"] != groups["c"]
    short = ["see you soon", "see you"]
    assert [len(set(spamlab.groups(short, similarity=least))) for least in (0.6, 0.8)] == [1, 2]
    assert len(spamlab.groups([])) == 0


def test_folds_test_each_row_once_and_keep_copies_together(mail):
    folds = list(spamlab.SeparatedKFold(5).split(mail.text, mail.label))
    groups = spamlab.groups(mail.text)
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(mail)))
    assert not crosses(groups, folds)
    assert crosses(groups, StratifiedKFold(5, shuffle=True, random_state=0).split(mail, mail.label))
    assert [(mail.label[test] == "spam").sum() for _, test in folds] == [40] * 5


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_container_gives_the_same_folds_and_split(mail, form):
    splitter = spamlab.SeparatedKFold(3)
    texts, labels = form(mail.text), form(mail.label)
    assert plain(splitter.split(texts, labels)) == plain(splitter.split(mail.text, mail.label))
    sides = spamlab.train_test_split(texts, labels)
    expected = spamlab.train_test_split(mail.text, mail.label)
    assert [list(side) for side in sides] == [list(side) for side in expected]
    assert type(sides[0]) is (list if isinstance(texts, tuple) else type(texts))


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_frames_text_column_can_be_named(mail, frame):
    table = frame({"text": ["same"] * len(mail), "wording": list(mail.text)})
    folds = spamlab.SeparatedKFold(3, text_column="wording").split(table, mail.label)
    assert plain(folds) == plain(spamlab.SeparatedKFold(3).split(mail.text, mail.label))


@pytest.mark.parametrize(("columns", "text"), [([0, 1], 1), ([1, 0], 0), ([2, 1], 1)])
def test_a_column_that_is_named_by_a_number_is_found_by_that_name(mail, columns, text):
    table = mail[["label", "text"]].set_axis(columns, axis="columns")
    assert spamlab.groups(table, text_column=text).equals(spamlab.groups(mail.text))


def test_the_order_of_rows_plays_no_part_and_the_seed_does(mail):
    def tested(rows, seed):
        return set(spamlab.train_test_split(rows, random_state=seed)[1].id)

    assert tested(mail, 1) == tested(mail.sample(frac=1, random_state=5), 1) != tested(mail, 2)


def test_a_split_keeps_the_index_and_meets_its_size(mail):
    mail.index = mail.index * 7 + 3
    a, b, ya, yb = spamlab.train_test_split(mail.text, mail.label == "spam", test_size=150)
    assert (len(a), len(b), yb.dtype, yb.sum()) == (450, 150, bool, 50)
    assert b.equals(mail.text[yb.index]) and a.index.equals(ya.index)
    assert len(spamlab.train_test_split(mail, train_size=0.5)[0]) == 300


def test_copies_can_be_dropped(mail):
    train, test = spamlab.train_test_split(mail, drop_copies=True)
    kept = mail.assign(group=spamlab.audit(mail).rows.group).drop_duplicates(["group", "label"])
    assert len(train) + len(test) == len(kept) < len(mail)


def test_given_groups_are_kept_together_as_well_as_copies(mail):
    own = np.arange(len(mail)) // 2
    folds = list(spamlab.SeparatedKFold(3).split(mail.text, mail.label, groups=own))
    assert not crosses(own, folds) and not crosses(spamlab.groups(mail.text), folds)


@pytest.mark.parametrize(("by", "column"), [("sender", "sender"), ("column:desk", "desk")])
def test_by_keeps_a_column_together_even_with_given_groups(mail, by, column):
    mail["desk"] = spamlab.groups(mail) // 3
    own = spamlab.groups(mail).replace({1: 400, 2: 300})
    folds = list(spamlab.SeparatedKFold(3, by=by).split(mail, mail.label, own))
    assert not any(crosses(keys, folds) for keys in (mail[column], own, spamlab.groups(mail)))


def test_by_time_trains_on_the_past(mail):
    splitter = spamlab.SeparatedKFold(4, by="time")
    folds = list(splitter.split(mail))
    assert len(folds) == splitter.get_n_splits()
    assert all(mail.date[train].max() <= mail.date[test].min() for train, test in folds)
    assert not crosses(mail.text, folds)


def test_a_random_split_says_that_it_leaks(mail):
    with pytest.warns(UserWarning, match="23 test messages have a near copy") as caught:
        spamlab.train_test_split(mail.text, mail.label, by="random")
    assert caught[0].filename == __file__


def test_a_grid_search_runs_in_two_processes(mail, pipeline):
    splitter = pickle.loads(pickle.dumps(spamlab.SeparatedKFold(3)))
    search = GridSearchCV(pipeline, {"linearsvc__C": [1, 0.01]}, cv=splitter, n_jobs=2)
    search.fit(mail.text, mail.label)
    alone = cross_val_score(pipeline, mail.text, mail.label, cv=splitter)
    assert search.cv_results_["mean_test_score"][0] == pytest.approx(alone.mean())


def test_it_works_wherever_cv_is_taken(mail, pipeline):
    cv, texts, labels = spamlab.SeparatedKFold(3), mail.text, mail.label
    accuracy = cross_val_score(pipeline, texts, labels, cv=cv).mean()
    assert (cross_val_predict(pipeline, texts, labels, cv=cv) == labels).mean() == pytest.approx(
        accuracy
    )
    curve = learning_curve(pipeline, texts, labels, cv=cv, train_sizes=[1.0])
    assert curve[2].mean() == pytest.approx(accuracy)
    calibrated = CalibratedClassifierCV(pipeline, cv=cv).fit(texts, labels)
    assert len(calibrated.calibrated_classifiers_) == 3
    nested = GridSearchCV(pipeline, {"linearsvc__C": [1]}, cv=cv)
    assert cross_val_score(nested, texts, labels, cv=cv, n_jobs=2).mean() == pytest.approx(accuracy)
    on_frame = make_pipeline(make_column_transformer((TfidfVectorizer(), "text")), LinearSVC())
    assert cross_val_score(on_frame, mail, labels, cv=cv).mean() == pytest.approx(accuracy)


def test_groups_arrive_through_metadata_routing(mail, pipeline):
    own = np.arange(len(mail)) // 2
    with sklearn.config_context(enable_metadata_routing=True):
        made = cross_validate(
            pipeline,
            mail.text,
            mail.label,
            cv=spamlab.SeparatedKFold(3),
            params={"groups": own},
            return_indices=True,
        )["indices"]
    assert not crosses(own, zip(made["train"], made["test"], strict=True))


@pytest.mark.parametrize("given", [None, np.arange(1200)])
def test_altered_copies_stay_on_one_side_unless_only_copies_are_asked_for(mail, given):
    shortened = mail.text.map(lambda text: " ".join(text.split()[::3] + text.split()[1::3]))
    texts, origins = [*mail.text, *shortened], np.tile(np.arange(600), 2)

    def parted(by):
        train, test = next(spamlab.SeparatedKFold(2, by=by).split(texts, groups=given))
        return len(set(origins[train]) & set(origins[test]))

    assert parted("similar") < 10 and parted("copies") > 200
