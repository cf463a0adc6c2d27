"""Score a text classifier honestly, and find the leaks in its data.

mail = spamlab.read("builtin")
cross_val_score(pipeline, mail.text, mail.label, cv=spamlab.SeparatedKFold(5))
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._native import VERSION as __version__

__all__ = [
    "Classifier",
    "SeparatedKFold",
    "__version__",
    "audit",
    "evaluate",
    "groups",
    "leaks",
    "read",
    "train_test_split",
]


def load_ipython_extension(shell: object) -> None:
    """`%load_ext spamlab` watches a notebook, and shows its leaks under the cells."""
    import_module(".watch._extension", __name__).load(shell)


if TYPE_CHECKING:
    from ._checks import audit, evaluate, leaks
    from ._classifier import Classifier
    from ._mail import read
    from ._splitting import SeparatedKFold, groups, train_test_split
else:
    _HOMES = ("._mail", "._splitting", "._classifier", "._checks")

    # The command starts through this module too, and should not wait for scikit-learn to load.
    def __getattr__(name: str) -> object:
        if name == "watch":
            return import_module(".watch", __name__)
        for home in _HOMES if name in __all__ else ():
            if found := getattr(import_module(home, __name__), name, None):
                return found
        raise AttributeError(f"module 'spamlab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
