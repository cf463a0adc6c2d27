"""An ordinary percentile bootstrap in NumPy, to check spamlab's Poisson one against."""

import numpy as np

from support.reference import Array, Case

RESAMPLES = 10_000


def intervals(case: Case, random: np.random.Generator) -> dict[str, Array]:
    size = len(case.actual)
    draws = random.multinomial(size, np.full(size, 1 / size), RESAMPLES).astype(float)
    measures = of_matrix(case, draws) | of_positive(case, draws) | of_ranking(case, draws)
    return {name: np.quantile(values, [0.025, 0.975]) for name, values in measures.items()}


def of_matrix(case: Case, draws: Array) -> dict[str, Array]:
    labels, size = np.unique(case.actual), len(case.actual)
    truth, called = case.actual[:, None] == labels, case.predicted[:, None] == labels
    actual, predicted, hits = (draws @ marks / size for marks in (truth, called, truth & called))
    chance = (actual * predicted).sum(1)
    spread = (1 - (actual**2).sum(1)) * (1 - (predicted**2).sum(1))
    return {
        "balanced_accuracy": (hits / actual).mean(1),
        "macro_f1": (2 * hits / (actual + predicted)).mean(1),
        "kappa": (hits.sum(1) - chance) / (1 - chance),
        "mcc": (hits.sum(1) - chance) / np.sqrt(spread),
    }


def of_positive(case: Case, draws: Array) -> dict[str, Array]:
    truth, called = case.actual == case.positive, case.predicted == case.positive
    hits, false_alarms = draws @ (truth & called), draws @ (~truth & called)
    positives, negatives = draws @ truth, draws @ ~truth
    caught = case.prevalence * hits / positives
    lost = (1 - case.prevalence) * false_alarms / negatives
    return {
        "f_beta": (1 + case.beta**2) * hits / (case.beta**2 * positives + hits + false_alarms),
        "total_cost_ratio": positives / (case.cost * false_alarms + positives - hits),
        "precision_at_prevalence": caught / (caught + lost),
    }


def of_ranking(case: Case, draws: Array) -> dict[str, Array]:
    assert case.scores is not None
    truth = (case.actual == case.positive)[:, None]
    has_score = case.scores[:, None] == np.unique(case.scores)[::-1]
    positives, negatives = draws @ (has_score & truth), draws @ (has_score & ~truth)
    ordered_pairs = (negatives * (positives.cumsum(1) - positives / 2)).sum(1)
    roc_auc = ordered_pairs / (positives.sum(1) * negatives.sum(1))
    precisions = positives.cumsum(1) / np.maximum((positives + negatives).cumsum(1), 1)
    pr_auc = (positives * precisions).sum(1) / positives.sum(1)
    return {"roc_auc": roc_auc, "one_minus_roc_auc": 1 - roc_auc, "pr_auc": pr_auc}
