"""Cells for the tables of docs/results.md, from a spamlab report."""

from support.commands import Json


def errors(report: Json) -> int:
    wrong: float = report["messages"] * (1 - report["accuracy"])
    return round(wrong)


def errors_with_interval(report: Json) -> str:
    most, fewest = (report["messages"] * (1 - end) for end in report["intervals"]["accuracy"])
    return f"{errors(report):,} ({fewest:,.0f}\N{EN DASH}{most:,.0f})"


def one_minus_roca(report: Json) -> str:
    area = report["one_minus_roc_auc"]
    return "undefined" if area is None else f"{100 * area:.3f}"
