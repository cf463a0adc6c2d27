"""`random_state`, as scikit-learn understands it."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state


class Default(int):
    """Marks the default seed of 0, so that a `Classifier`'s own seed can override it."""


DEFAULT = Default(0)


def seed(random_state: Any) -> Any:
    """`None` draws from NumPy's global generator, and a `RandomState` from itself."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return check_random_state(random_state).randint(2**31 - 1)
    return random_state
