"""Prints tables to paste into the docs."""

from collections.abc import Iterable, Sequence


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [f"### {title}", "", _line(header), "|---" * len(header) + "|", *map(_line, rows)]
    print(*lines, "", sep="\n", flush=True)


def _line(cells: Sequence[object]) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"
