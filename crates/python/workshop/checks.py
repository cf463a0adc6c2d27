"""Checks the answers in workshop.ipynb. Keep it in the same folder."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import recall_score
from sklearn.model_selection import StratifiedKFold, check_cv, cross_val_predict, cross_val_score
from sklearn.pipeline import Pipeline

import spamlab

MAIL = spamlab.read("builtin")
# Some models are not quite the same from one fit to the next.
TOLERANCE = 0.01


class NotYet(Exception):
    """A hint for the learner."""


def require(condition: object, hint: str) -> None:
    if not condition:
        raise NotYet(hint)


def exercise(check: Callable[..., str]) -> Callable[..., None]:
    """Prints the outcome, so that an unfinished exercise stops no other."""

    @wraps(check)
    def told(*answers: Any) -> None:
        try:
            require(all(one is not ... for one in answers), "fill in each ... and run it again.")
            print("Right.", check(*answers))
        except NotYet as hint:
            print("Not yet:", hint)

    return told


def is_near(answer: Any, expected: Any) -> bool:
    given = np.asarray(answer)
    is_alike = given.dtype.kind in "fiu" and given.shape == np.shape(expected)
    return is_alike and np.allclose(given, expected, atol=TOLERANCE, rtol=0)


def require_pipeline(model: Any) -> None:
    require(
        isinstance(model, Pipeline) and hasattr(model, "predict") and len(model) > 1,
        "join a vectorizer and a classifier with make_pipeline(first, second).",
    )
    require(
        not any(isinstance(step, type) for _, step in model.steps),
        "each step needs its brackets, as in LinearSVC().",
    )


def require_sides(train: Any, test: Any) -> None:
    require(
        isinstance(train, pd.DataFrame) and isinstance(test, pd.DataFrame),
        "train and test should be DataFrames: split the whole frame, not a column.",
    )
    require(len(train) > len(test), "the training side comes first, and is the larger one.")


def require_audit_of(train: Any, test: Any, audit: Any) -> int:
    require_sides(train, test)
    require(hasattr(audit, "findings"), "keep what spamlab.audit(...) returns.")
    sides = audit.rows.get("side", pd.Series()).tolist()
    require(
        sides == ["train"] * len(train) + ["test"] * len(test),
        "give spamlab.audit this exercise's two sides, the training side first.",
    )
    return int(audit.leaked_messages)


def spam_caught(test: pd.DataFrame, said: Any) -> float:
    return float(recall_score(test.label, said, pos_label="spam"))


@exercise
def check_1(model: Any, training_score: Any) -> str:
    require_pipeline(model)
    labels = set(getattr(model, "classes_", []))
    require(labels == set(MAIL.label), "fit the model on mail.text and mail.label.")
    score = model.score(MAIL.text, MAIL.label)
    require(is_near(training_score, score), "score it on the same mail that it was fitted on.")
    return f"It scores {score:.1%} on mail that it has seen. That says nothing about new mail."


@exercise
def check_2(model: Any, folds: Any, random_scores: Any) -> str:
    require_pipeline(model)
    scores = cross_val_score(model, MAIL.text, MAIL.label, cv=folds)
    require(
        is_near(random_scores, scores), "keep all the scores of cross_val_score, with cv=folds."
    )
    caught = spam_caught(MAIL, cross_val_predict(model, MAIL.text, MAIL.label, cv=folds))
    return f"It scores {scores.mean():.1%} on hidden mail, and catches {caught:.1%} of the spam."


@exercise
def check_3(model: Any, balanced: Any, train: Any, test: Any) -> str:
    require_pipeline(model)
    require(isinstance(balanced, pd.DataFrame), "balanced should be a DataFrame.")
    counts = balanced.label.value_counts()
    require(
        counts.get("spam") == counts.get("ham") == MAIL.label.eq("ham").sum(),
        "keep all the ham, and add copies of spam until there is as much of it.",
    )
    require_sides(train, test)
    ids = sorted([*train.id, *test.id])
    require(ids == sorted(balanced.id), "split balanced, so that each row is on one side.")
    said = clone(model).fit(train.text, train.label).predict(test.text)
    return f"It now catches {spam_caught(test, said):.1%} of the spam. Compare exercise 2."


@exercise
def check_4(train: Any, test: Any, audit: Any, leaked_spam: Any) -> str:
    leaked = require_audit_of(train, test, audit)
    spam = (audit.rows.leaked & audit.rows.label.eq("spam")).sum()
    require(is_near(leaked_spam, spam), "count the rows of audit.rows that are leaked and spam.")
    return (
        f"{leaked} test messages have a copy in training, and {spam} of the "
        f"{test.label.eq('spam').sum()} test spams are among them."
    )


@exercise
def check_5(train: Any, test: Any, audit: Any) -> str:
    require_sides(train, test)
    require(
        test.id.is_unique and not test.id.isin(train.id).any(),
        "split mail first, and copy spam only inside the training side.",
    )
    copied = set(train.label[train.id.duplicated()])
    require(copied == {"spam"}, "add copies of the spam, and only the spam, to the training side.")
    leaked = require_audit_of(train, test, audit)
    return f"None of your copies is in the test side. Test messages that still leak: {leaked}."


@exercise
def check_6(model: Any, folds: Any, scores: Any) -> str:
    require_pipeline(model)
    require(
        getattr(model[-1], "class_weight", None),
        'give the classifier class_weight="balanced", so that each fit balances its own mail.',
    )
    groups = spamlab.groups(MAIL.text).to_numpy()
    splits = list(check_cv(folds, MAIL.label, classifier=True).split(MAIL.text, MAIL.label))
    leaked = sum(np.isin(groups[test], groups[train]).sum() for train, test in splits)
    require(leaked == 0, f"these folds part {leaked} test messages from their near copies.")
    honest = cross_val_score(model, MAIL.text, MAIL.label, cv=splits)
    require(is_near(scores, honest), "score the new model on mail, with cv=separated_folds.")
    random_folds = StratifiedKFold(5, shuffle=True, random_state=0)
    flattering = cross_val_score(model, MAIL.text, MAIL.label, cv=random_folds)
    return (
        f"This model scores {flattering.mean():.1%} on random folds, "
        f"and {honest.mean():.1%} on mail that is really new to it."
    )
