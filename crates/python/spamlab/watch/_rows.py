"""Follows each row of a table back to its message."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse, vstack

from ._estimators import as_labels
from ._keys import Keyed, keyed, length
from ._matching import side_with, sides_of_length, texts_with
from ._places import current_variables
from ._records import Fit, Labels, Numbers, Reason, Rows, Split, by_message

UNKNOWN = Reason(
    "The rows cannot be traced back to texts: the features were made or changed by hand, or read "
    "from a file."
)
AMBIGUOUS = Reason(
    "Some rows were picked by hand from messages with equal features, which cannot be told apart.",
    allows_redoing=True,
)
# Two lists of labels may disagree on a few messages, where one text has two labels.
LEAST_AGREEMENT = 0.99


@dataclass
class Pool:
    """All the rows that the same steps have made, so that any selection of them can be found."""

    messages: list[int] = field(default_factory=list)
    positions: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))

    def add(self, keys: list[int], messages: list[int]) -> None:
        for position, key in enumerate(keys, len(self.messages)):
            self.positions[key].append(position)
        self.messages += messages

    def candidates(self, keys: list[int]) -> list[list[int]] | None:
        """The messages that each row may be. `None` if a row is not here."""
        if not all(key in self.positions for key in keys):
            return None
        found = [self.positions[key] for key in keys]
        return [[self.messages[position] for position in own] for own in in_order(found) or found]


def in_order(candidates: list[list[int]]) -> list[list[int]] | None:
    """A slice or a mask keeps the order of the rows, which rules most candidates out."""
    narrowed, earliest, latest = [], -1, np.inf
    for own in candidates:
        narrowed.append(own[bisect_right(own, earliest) :])
        if not narrowed[-1]:
            return None
        earliest = narrowed[-1][0]
    for own in reversed(narrowed):
        del own[bisect_left(own, latest) :]
        latest = own[-1]
    return narrowed


class Tracker:
    """Numbers the messages as they are first seen, and remembers each table by its rows' keys."""

    def __init__(self) -> None:
        # For each message, its text or why that is unknown.
        self.texts: list[str | Reason] = []
        # For a message whose features were made out of our sight: their table, and its row.
        self.own_features: dict[int, tuple[Any, int]] = {}
        self.splits: list[Split] = []
        # The calls of `sklearn.utils.resample` that drew with replacement, with what they drew.
        self.copying: list[Fit] = []
        # Each has its messages as its index, and comes with the name of its text column.
        self.frames: list[tuple[pd.DataFrame, Any]] = []
        self.labellings: list[tuple[Numbers, Labels]] = []
        # By their length, and then by their width and keys. The latest is last.
        self.tables: defaultdict[int, dict[tuple[int, bytes], Rows]] = defaultdict(dict)
        # The steps whose result is a sparse matrix.
        self.give_sparse: set[Fit] = set()
        self.pools: dict[tuple[int, tuple[Fit, ...]], Pool] = {}

    def follow(self, data: Any, labels: Any = None) -> Rows:
        """`labels` are any that the script passed beside the `data`."""
        table = keyed(data)
        return self.matched(self.find(table, data) if table else self.untraced(data), labels)

    def untraced(self, data: Any) -> Rows:
        rows = Rows(self.new([UNKNOWN] * length(data)))
        self.own_features |= {message: (data, row) for row, message in enumerate(rows)}
        return rows

    def matched(self, rows: Rows, given: Any) -> Rows:
        """Fills in the side and the texts that the `given` labels show, where those are unknown."""
        labels = as_labels(given)
        if labels is None or len(labels) != len(rows):
            return rows
        is_lost = [text in (UNKNOWN, AMBIGUOUS) for text in self.texts_of(rows)]
        side = rows.side or side_with(labels, self.splits)
        texts: Any = None
        if side and len(side.positions) == len(rows):
            texts = self.texts_of(side.rows)
        elif any(is_lost):
            texts = texts_with(labels, getattr(given, "index", None), current_variables())
        for row in np.flatnonzero(is_lost) if texts else ():
            self.texts[rows.messages[row]] = texts[row]
        return replace(rows, side=side) if side else rows

    def find(self, table: Keyed, data: Any) -> Rows:
        rows = self.as_whole(table) or self.as_selection(table)
        if rows is None:
            rows = Rows(self.new(table.texts)) if table.texts else self.untraced(data)
            self.add(table, rows)
        self.remember(table, rows)
        if table.frame is not None:
            self.frames.append((table.frame.set_axis(rows.messages), table.column))
        return rows

    def add(self, table: Keyed, rows: Rows) -> None:
        """For a table that a step has made."""
        self.remember(table, rows)
        if table.width:
            pool = self.pools.setdefault((table.width, rows.steps), Pool())
            pool.add(table.keys.tolist(), list(rows))

    def remember(self, table: Keyed, rows: Rows) -> None:
        same_length, name = self.tables[len(rows)], (table.width, table.keys.tobytes())
        same_length.pop(name, None)
        same_length[name] = rows

    def new(self, texts: list[Any]) -> Numbers:
        self.texts += texts
        return np.arange(len(self.texts) - len(texts), len(self.texts))

    def texts_of(self, messages: Iterable[int]) -> list[str | Reason]:
        return [self.texts[message] for message in messages]

    def real(self, messages: Numbers) -> Numbers:
        """Those whose text is known."""
        return messages[[isinstance(text, str) for text in self.texts_of(messages)]]

    def features_of(self, messages: Numbers) -> Any:
        """As the script made them, out of our sight."""
        places = [self.own_features[message] for message in messages.tolist()]
        parts = list({id(table): table for table, _ in places}.values())
        starts = dict(zip(map(id, parts), accumulate(map(length, parts), initial=0), strict=False))
        whole = vstack(parts, "csr") if issparse(parts[0]) else np.concatenate(parts)
        return whole[[starts[id(table)] + row for table, row in places]]

    def as_whole(self, table: Keyed) -> Rows | None:
        name = (table.width, table.keys.tobytes())
        return self.as_side(table) or self.tables[len(table.keys)].get(name)

    def is_unchanged(self, made: Keyed, given: Rows) -> bool:
        known = self.as_whole(made)
        return known is not None and known.steps == given.steps and list(known) == list(given)

    def as_side(self, table: Keyed) -> Rows | None:
        """By positions, which stay exact where different messages have equal rows."""
        for side in sides_of_length(self.splits, len(table.keys)):
            for (width, keys), whole in reversed(self.tables[len(side.split.rows)].items()):
                if width == table.width and np.array_equal(
                    np.frombuffer(keys, np.int64)[side.positions], table.keys
                ):
                    return whole.on(side)
        return None

    def as_selection(self, table: Keyed) -> Rows | None:
        """For rows that were picked by hand. A resampler's are tried last, to accuse it rightly."""
        fitting = [steps for width, steps in reversed(self.pools) if width == table.width]
        keys = table.keys.tolist()
        for steps in sorted(fitting, key=lambda own: sum(one.is_resampler for one in own)):
            if candidates := self.pools[table.width, steps].candidates(keys):
                return Rows(np.array([self.one_of(own) for own in candidates]), steps)
        return None

    def one_of(self, messages: list[int]) -> int:
        is_clear = len(set(self.texts_of(messages))) == 1
        return messages[0] if is_clear else int(self.new([AMBIGUOUS])[0])

    def resampled(self, given: Keyed, fit: Fit, made: Keyed, picks: Numbers | None) -> Numbers:
        """The message of each row that a resampler has `made`. Some say which rows they picked."""
        messages = fit.rows.messages
        made_up = Reason(
            f"Some test rows are not real mail: {fit.name} made them up.", allows_redoing=True
        )
        if picks is not None and np.array_equal(given.keys[picks], made.keys):
            return messages[picks]
        if np.array_equal(made.keys[: len(messages)], given.keys):
            return np.append(messages, self.new([made_up] * (len(made.keys) - len(messages))))
        first = dict(zip(given.keys[::-1].tolist(), messages[::-1].tolist(), strict=True))
        keys = made.keys.tolist()
        return np.array([first[key] if key in first else self.new([made_up])[0] for key in keys])

    def labels_of(self, messages: Numbers, fit: Fit) -> dict[int, Any]:
        """The labels that were seen beside these messages, in lists that agree with `fit`'s."""
        if fit.labels is None:
            return {}
        found = by_message(fit.rows.messages, fit.labels)
        known, missing = self.by_text(found), np.setdiff1d(messages, fit.rows.messages)
        for numbers, labels in reversed(self.labellings):
            if np.isin(missing, numbers).any():
                given = by_message(numbers, labels)
                own = self.by_text(given)
                agreed = [own[shared] == known[shared] for shared in own.keys() & known.keys()]
                if agreed and np.mean(agreed) >= LEAST_AGREEMENT:
                    found, missing = given | found, np.setdiff1d(missing, numbers)
        return found

    def identity(self, message: int) -> str | int:
        """A message is known by its text or, where that is unknown, by its number."""
        text = self.texts[message]
        return text if isinstance(text, str) else message

    def by_text(self, labels: dict[int, Any]) -> dict[str | int, Any]:
        return {self.identity(message): label for message, label in labels.items()}

    def frame_of(self, messages: list[int]) -> tuple[pd.DataFrame, Any] | None:
        """The messages' rows in the last frame with the first of them, and its text column."""
        for last, column in reversed(self.frames):
            if messages[0] in last.index:
                rows = pd.concat(one for one, _ in self.frames if one.columns.equals(last.columns))
                return rows[~rows.index.duplicated()].loc[messages], column
        return None
