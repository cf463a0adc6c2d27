"""Checks the answers in workshop.ipynb, by what they do. Keep it in the same folder."""

import warnings
from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.metrics import recall_score
from sklearn.model_selection import StratifiedKFold, check_cv, cross_val_predict, cross_val_score

import spamlab
import spamlab.watch

MAIL = spamlab.read("builtin")
GROUPS = spamlab.groups(MAIL.text).to_numpy()
# Models and folds that have no random_state differ from one run to the next.
TOLERANCE = 0.025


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
            with spamlab.watch.paused(), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                print("Right.", check(*answers))
        except NotYet as hint:
            print("Not yet:", hint)

    return told


def is_near(answer: Any, expected: Any) -> bool:
    """Takes the scores or their mean, as fractions or as percentages."""
    given = np.asarray(answer)
    if given.dtype.kind not in "fiu" or given.shape not in ((), np.shape(expected)):
        return False
    return any(abs(given.mean() / unit - np.mean(expected)) < TOLERANCE for unit in (1, 100))


def fitted_copy(model: Any, mail: pd.DataFrame) -> Any:
    try:
        fitted = clone(model).fit(mail.text, mail.label)
        fitted.predict(mail.text[:1])
    except (AttributeError, TypeError, ValueError):
        raise NotYet(
            "the model must take texts. Join a vectorizer and a classifier, each with its "
            "brackets: make_pipeline(TfidfVectorizer(), LinearSVC())."
        ) from None
    return fitted


def require_mail(name: str, frame: Any) -> None:
    require(
        isinstance(frame, pd.DataFrame) and {"text", "label"} <= set(frame.columns),
        f"{name} should be a DataFrame with the columns text and label.",
    )


def require_sides(train: Any, test: Any) -> None:
    require_mail("the training side", train)
    require_mail("the test side", test)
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


def splits_of(folds: Any) -> list[Any]:
    try:
        splits = list(
            check_cv(folds, MAIL.label, classifier=True).split(MAIL.text, MAIL.label, GROUPS)
        )
    except (TypeError, ValueError):
        splits = []
    require(splits, "keep the splitter itself, such as StratifiedKFold(5), or a list of its folds.")
    return splits


def messages(*frames: pd.DataFrame) -> Counter[tuple[str, str]]:
    return Counter(pair for one in frames for pair in zip(one.text, one.label, strict=True))


def spam_caught(test: pd.DataFrame, said: Any) -> float:
    return float(recall_score(test.label, said, pos_label="spam"))


def balances_the_labels(model: Any) -> bool:
    """One text is added as ham a little more often than as spam. Balancing turns that round."""
    probe = pd.DataFrame({"text": "probe", "label": ["ham"] * 130 + ["spam"] * 100})
    fitted = fitted_copy(model, pd.concat([MAIL, probe], ignore_index=True))
    return bool(fitted.predict(probe.text[:1])[0] == "spam")


@exercise
def check_1(model: Any, training_score: Any) -> str:
    fitted_copy(model, MAIL)
    labels = set(getattr(model, "classes_", []))
    require(labels == set(MAIL.label), "fit the model on mail.text and mail.label.")
    score = model.score(MAIL.text, MAIL.label)
    require(is_near(training_score, score), "score it on the same mail that it was fitted on.")
    return f"It scores {score:.1%} on mail that it has seen. That says nothing about new mail."


@exercise
def check_2(model: Any, folds: Any, random_scores: Any) -> str:
    fitted_copy(model, MAIL)
    splits = splits_of(folds)
    scores = cross_val_score(model, MAIL.text, MAIL.label, cv=splits)
    require(is_near(random_scores, scores), "keep the scores of cross_val_score, with cv=folds.")
    caught = spam_caught(MAIL, cross_val_predict(model, MAIL.text, MAIL.label, cv=splits))
    return f"It scores {scores.mean():.1%} on test mail, and catches {caught:.1%} of the spam."


@exercise
def check_3(model: Any, balanced: Any, train: Any, test: Any) -> str:
    require_mail("balanced", balanced)
    counts = balanced.label.value_counts()
    require(
        counts.get("spam") == counts.get("ham") == MAIL.label.eq("ham").sum(),
        "keep all the ham, and add copies of spam until there is as much of it.",
    )
    require_sides(train, test)
    is_split = messages(train, test) == messages(balanced)
    require(is_split, "split balanced, so that each row is on one side.")
    said = fitted_copy(model, train).predict(test.text)
    return f"It now catches {spam_caught(test, said):.1%} of the spam. Compare exercise 2."


@exercise
def check_4(train: Any, test: Any, audit: Any, leaked_spam: Any) -> str:
    leaked = require_audit_of(train, test, audit)
    spam = audit.rows[audit.rows.leaked & audit.rows.label.eq("spam")]
    given = len(leaked_spam) if isinstance(leaked_spam, pd.DataFrame) else leaked_spam
    is_right = np.array_equal(given, len(spam))
    require(is_right, "count the rows of audit.rows that are leaked and spam.")
    return (
        f"{leaked} test messages have a copy in training, and {len(spam)} of the "
        f"{test.label.eq('spam').sum()} test spams are among them."
    )


@exercise
def check_5(train: Any, test: Any, audit: Any) -> str:
    require_sides(train, test)
    left = messages(MAIL) - messages(test)
    require(
        messages(test) <= messages(MAIL) and set(messages(train)) <= set(left),
        "split mail first, and copy spam only inside the training side.",
    )
    copied = {label for _, label in messages(train) - left}
    require(copied == {"spam"}, "add copies of the spam, and only the spam, to the training side.")
    leaked = require_audit_of(train, test, audit)
    return f"None of your copies is in the test side. Test messages that still leak: {leaked}."


@exercise
def check_6(model: Any, folds: Any, scores: Any) -> str:
    require(
        balances_the_labels(model),
        'balance the labels inside the model, for example with class_weight="balanced".',
    )
    splits = splits_of(folds)
    leaked = sum(np.isin(GROUPS[test], GROUPS[train]).sum() for train, test in splits)
    require(leaked == 0, f"in these folds, {leaked} test messages have a relative in training.")
    honest = cross_val_score(model, MAIL.text, MAIL.label, cv=splits)
    require(is_near(scores, honest), "score the new model on mail, with cv=separated_folds.")
    random_folds = StratifiedKFold(5, shuffle=True, random_state=0)
    flattering = cross_val_score(model, MAIL.text, MAIL.label, cv=random_folds)
    return (
        f"This model scores {flattering.mean():.1%} on random folds, "
        f"and {honest.mean():.1%} on mail that is really new to it."
    )
