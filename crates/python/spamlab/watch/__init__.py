"""Finds the leak in a script or a notebook by watching it run.

    python -m spamlab.watch spam.ipynb
    %load_ext spamlab

`_taps` lets `_observer` see calls, `_recorder` notes them while `_rows` follows each row back to
its text, `_report` has each score judged (`_judge`) and redone (`_redo`), and `_view` shows them.
"""

from contextlib import AbstractContextManager, nullcontext

__all__ = ["paused"]


def paused() -> AbstractContextManager[None]:
    """The code in `with spamlab.watch.paused():` is not watched."""
    from ._session import Session

    return nullcontext() if Session.current is None else Session.current.observer.paused()
