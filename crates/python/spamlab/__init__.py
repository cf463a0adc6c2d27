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
    _HOMES = {
        "audit": "._checks",
        "evaluate": "._checks",
        "leaks": "._checks",
        "SeparatedKFold": "._splitting",
        "groups": "._splitting",
        "train_test_split": "._splitting",
        "Classifier": "._classifier",
        "read": "._mail",
    }

    # The command starts through this module too, and should not wait for scikit-learn to load.
    def __getattr__(name: str) -> object:
        if name == "watch":
            return import_module(".watch", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module 'spamlab' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
