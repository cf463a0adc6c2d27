"""Tells the scores that a reader would quote from those that the script uses in other ways."""

from dataclasses import dataclass

from ._entries import Entry, Role

MOST_EXAMPLES = 50


@dataclass
class Roles:
    entries: list[Entry]
    # An open notebook is not finished: its test score may still come.
    is_finished: bool

    def of(self, entry: Entry) -> Role:
        if self.is_use(entry):
            return Role.USE
        if self.is_tuning(entry):
            return Role.TUNING
        is_beside = entry.is_on_training and self.is_beside_test_score(entry)
        return Role.TRAINING_SCORE if is_beside else Role.CLAIM

    def later_than(self, entry: Entry) -> list[Entry]:
        return self.entries[self.entries.index(entry) + 1 :]

    def is_tuning(self, entry: Entry) -> bool:
        """Folds are no claim of their own, where other mail is kept to test on."""
        if (searched := entry.first.searched) is not None:
            is_tested_later = any(one.first.searched is None for one in self.later_than(entry))
            return searched.side is not None or is_tested_later
        if entry.judged is None or len(entry.score) == 1:
            return False
        folded = entry.judged.trained | entry.judged.tested
        tests = [one for one in self.entries if one.is_test_score and len(one.score) == 1]
        return any(one.judged and folded <= one.judged.trained for one in tests)

    def is_use(self, entry: Entry) -> bool:
        """Verdicts that are never scored, from a model that has a score or on a few known rows."""
        asked, judged = entry.first, entry.judged
        if judged is None or asked.labels is not None or asked.rows.side:
            return False
        if entry.is_on_training and len(asked.rows) <= min(MOST_EXAMPLES, len(asked.fit.rows) / 10):
            return True
        is_unlabelled = judged.asked.labels is None
        has_score = any(
            one.is_test_score and one.first.fit.is_like(asked.fit) for one in self.entries
        )
        return has_score and (is_unlabelled or entry.is_on_training)

    def is_beside_test_score(self, entry: Entry) -> bool:
        fit, side = entry.first.fit, entry.first.rows.side
        if side and side.is_test:
            return False
        if side and not self.is_finished:
            return True
        proper = [
            one
            for one in self.entries
            if not (one.is_on_training or self.is_use(one)) and one.first.searched is None
        ]
        later = [one for one in self.later_than(entry) if one in proper]
        is_plain = entry.first.labels is None or len(entry.first.rows) <= len(fit.rows)
        is_followed = any(one.first.fit.is_like(fit) for one in later)
        return is_followed or (is_plain and any(one.first.fit.is_same(fit) for one in proper))
