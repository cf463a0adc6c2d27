"""Finds the leak in a script or a notebook by watching it run.

    python -m spamlab.watch spam.ipynb
    %load_ext spamlab

`_taps` lets `_observer` see calls, and `_recorder` notes them while `_rows` follows each row back
to its text. `_session` has each score judged (`_judge`), its findings measured (`_effects`) and its
leaks mended (`_fix`). `_view` shows the result, and `_review` does all this for many files.
"""

from contextlib import AbstractContextManager, nullcontext

__all__ = ["paused"]


def paused() -> AbstractContextManager[None]:
    """The code in `with spamlab.watch.paused():` is not watched."""
    from ._session import Session

    return nullcontext() if Session.current is None else Session.current.observer.paused()
