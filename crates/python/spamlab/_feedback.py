"""Warnings and the progress line."""

import inspect
import sys
import time
import warnings

QUIET_SECONDS = 1.0
SECONDS_BETWEEN_DRAWS = 0.2


def warn(message: str) -> None:
    """Points the warning at the line that called spamlab."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


class Bar:
    """A progress line on standard error, shown in a terminal or notebook after a short delay."""

    def __init__(self) -> None:
        self.is_wanted = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
        self.began = time.monotonic()
        self.next_draw = self.began + QUIET_SECONDS
        self.width = 0

    def show(self, task: str, done: int, steps: int) -> None:
        now = time.monotonic()
        if self.is_wanted and now >= self.next_draw:
            self.next_draw = now + SECONDS_BETWEEN_DRAWS
            amount = f" {done / steps:.0%}" if steps else f" {done:,}" if done else ""
            self.draw(f"spamlab, {now - self.began:.0f} s: {task}{amount}")

    def clear(self) -> None:
        if self.width:
            self.draw("")

    def draw(self, line: str) -> None:
        print(f"\r{line:<{self.width}}\r", end="", file=sys.stderr, flush=True)
        self.width = len(line)
