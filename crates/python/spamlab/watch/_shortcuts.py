"""Finds what makes a score's mail easier than new mail: labels in its input, and other risks."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.feature_selection import r_regression

from . import _causes
from ._causes import Cause
from ._claimed import Report
from ._findings import Finding
from ._judge import Judgement
from ._naming import names_of_texts
from ._places import PLACES
from ._records import FEW_ROWS, Place

# A marker or a feature that agrees with the label this well is the label.
LEAST_AGREEMENT_WITH_LABEL = 0.99
MAY_NOT_HOLD = "So the score may not hold on new mail."


def shortcuts(judged: Judgement, claimed: Report | None) -> Iterator[Finding]:
    if has_label_as_feature(judged):
        yield judged.at_the_split(_causes.LABEL_IN_FEATURES)
    claim, risks = judged.claim, {risk["code"]: risk for risk in (claimed or {}).get("risks", ())}
    if risks.pop(_causes.RELATIVES.code, None):
        finding = judged.at_the_split(_causes.RELATIVES, relatives=int(claim.related.sum()))
        finding.originals = [
            set(train[claim.have_relatives(train, test)].tolist()) for train, test in claim.folds
        ]
        yield finding
    risks.pop(_causes.MARKERS.code, None)
    if claim.markers:
        is_label = claim.markers["quality"] >= LEAST_AGREEMENT_WITH_LABEL
        cause = _causes.LABEL_IN_TEXT if is_label else _causes.MARKERS
        finding = judged.at_the_split(cause, description=claim.markers["description"])
        finding.place = where_texts_are_made(judged, finding.place)
        yield finding
    for code, risk in risks.items():
        cause = Cause(code, "risk", "{seen}", MAY_NOT_HOLD, risk["fix"], is_measured=False)
        yield judged.at_the_split(cause, seen=risk["message"])


def has_label_as_feature(judged: Judgement) -> bool:
    asked = judged.asked
    if asked.labels is None or len(asked.rows) < FEW_ROWS or not judged.has_own_features:
        return False
    try:
        features = judged.tracker.features_of(asked.rows.messages)
        agreement = np.abs(r_regression(features, pd.factorize(asked.labels, sort=True)[0]))
    except (KeyError, TypeError, ValueError):
        # They are not a matrix of numbers.
        return False
    return bool((agreement[np.isfinite(agreement)] >= LEAST_AGREEMENT_WITH_LABEL).any())


def where_texts_are_made(judged: Judgement, later: Place) -> Place:
    """The line that assigned them. Of several names, the first to be assigned is not an alias."""
    if judged.split is None:
        return later
    texts, lines = judged.tracker.texts_of(judged.split.rows), PLACES.before(later)
    found = []
    for name in names_of_texts(texts, judged.split.variables):
        assignment = re.compile(re.escape(name) + r"\s*\+?=[^=]")
        sources = (line.source.replace('"', "'") for line in lines)
        found += [row for row, source in enumerate(sources) if assignment.match(source)][:1]
    return lines[max(found)] if found else later
