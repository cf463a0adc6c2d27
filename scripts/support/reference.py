"""What a report should say, according to scikit-learn and statsmodels. NaN is undefined."""

from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from support.commands import Json

Array = NDArray[Any]
NAN = float("nan")


class Case(NamedTuple):
    actual: Array
    predicted: Array
    scores: Array | None
    positive: str | None
    beta: float
    cost: float
    prevalence: float


def report(case: Case) -> Json:
    actual, predicted = case.actual, case.predicted
    labels = sorted({*actual.tolist(), *predicted.tolist()})
    figures = metrics.precision_recall_fscore_support(actual, predicted, zero_division=NAN)
    macro = (
        metrics.precision_score(actual, predicted, average="macro", zero_division=0),
        metrics.recall_score(actual, predicted, average="macro", zero_division=NAN),
        metrics.f1_score(actual, predicted, average="macro", zero_division=NAN),
    )
    per_label = {
        label: {
            **dict(zip(["precision", "recall", "f1", "messages"], own, strict=True)),
            "specificity": recall(actual != label, predicted != label),
        }
        for label, *own in zip(labels, *figures, strict=True)
    }
    # scikit-learn says 0 where the correlation is 0/0.
    varied = len(set(actual)) > 1 and len(set(predicted)) > 1
    return {
        "messages": len(actual),
        "labels": labels,
        "positive": case.positive,
        "matrix": metrics.confusion_matrix(actual, predicted).tolist(),
        "accuracy": metrics.accuracy_score(actual, predicted),
        "baseline_accuracy": max(np.mean(actual == label) for label in labels),
        "balanced_accuracy": metrics.balanced_accuracy_score(actual, predicted),
        "mcc": metrics.matthews_corrcoef(actual, predicted) if varied else NAN,
        "kappa": metrics.cohen_kappa_score(actual, predicted),
        "macro": dict(zip(["precision", "recall", "f1"], macro, strict=True)),
        "per_label": per_label,
        "intervals": wilson_intervals(case),
        **about_positive(case),
    }


def recall(truth: Array, called: Array) -> float:
    return float(metrics.recall_score(truth, called, zero_division=NAN))


def about_positive(case: Case) -> Json:
    truth, called = case.actual == case.positive, case.predicted == case.positive
    sensitivity, specificity = recall(truth, called), recall(~truth, ~called)
    both_classes = truth.any() and not truth.all()
    roc_auc = pr_auc = restated = NAN
    if case.scores is not None and truth.any():
        pr_auc = metrics.average_precision_score(truth, case.scores)
        roc_auc = metrics.roc_auc_score(truth, case.scores) if both_classes else NAN
    if both_classes:
        shares = np.where(truth, case.prevalence, 1 - case.prevalence)
        weights = shares / np.where(truth, truth.sum(), (~truth).sum())
        restated = metrics.precision_score(truth, called, sample_weight=weights, zero_division=NAN)
    loss = metrics.zero_one_loss(
        truth, called, normalize=False, sample_weight=np.where(truth, 1, case.cost)
    )
    measures = {
        "precision": metrics.precision_score(truth, called, zero_division=NAN),
        "recall": sensitivity,
        "specificity": specificity,
        "f1": metrics.f1_score(truth, called, zero_division=NAN),
        "f_beta": metrics.fbeta_score(truth, called, beta=case.beta, zero_division=NAN),
        "ham_misclassification_rate": 1 - specificity,
        "spam_misclassification_rate": 1 - sensitivity,
        "total_cost_ratio": truth.sum() / loss if (truth != called).any() else NAN,
        "precision_at_prevalence": restated,
        "roc_auc": roc_auc,
        "one_minus_roc_auc": 1 - roc_auc,
        "pr_auc": pr_auc,
    }
    return measures if case.positive else dict.fromkeys(measures, NAN)


def wilson(trials: Array) -> list[float] | None:
    if len(trials) == 0:
        return None
    return list(proportion_confint(trials.sum(), len(trials), method="wilson"))


def wilson_intervals(case: Case) -> Json:
    truth, called = case.actual == case.positive, case.predicted == case.positive
    hits = wilson((truth & called)[truth | called])
    intervals = {
        "precision": wilson(truth[called]),
        "recall": wilson(called[truth]),
        "specificity": wilson(~called[~truth]),
        "spam_misclassification_rate": wilson(~called[truth]),
        "ham_misclassification_rate": wilson(called[~truth]),
        "f1": hits and [2 * end / (1 + end) for end in hits],
    }
    about_label = intervals if case.positive else dict.fromkeys(intervals)
    return {"accuracy": wilson(case.actual == case.predicted), **about_label}


def curve(case: Case) -> list[Json]:
    """Every point; a report thins out a curve of several hundred."""
    truth = case.actual == case.positive
    if case.scores is None or truth.all() or not truth.any():
        return []
    roc = metrics.roc_curve(truth, case.scores, drop_intermediate=False)
    precisions, _, thresholds = metrics.precision_recall_curve(truth, case.scores)
    precision = dict(zip(thresholds, precisions[:-1], strict=True))
    return [
        {"score": score, "false_positive_rate": x, "recall": y, "precision": precision[score]}
        for x, y, score in list(zip(*roc, strict=True))[1:]
    ]


def differences(right: dict[str, Array]) -> list[Json]:
    """The tests between every pair of tools, given which messages each got right."""
    tests: list[Json] = []
    for first, second in combinations(sorted(right, key=lambda name: -right[name].sum()), 2):
        table = metrics.confusion_matrix(right[first], right[second], labels=[True, False])
        counts = {"only_first_right": table[0, 1], "only_second_right": table[1, 0]}
        p = mcnemar(table, exact=True).pvalue
        tests.append({"first": first, "second": second, **counts, "p": p})
    real, corrected, *_ = multipletests([test["p"] for test in tests], method="holm")
    return [
        {**test, "corrected_p": p, "better": test["first"] if is_real else None}
        for test, is_real, p in zip(tests, real, corrected, strict=True)
    ]
