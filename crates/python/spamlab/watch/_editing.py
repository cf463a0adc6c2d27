"""Finds a statement in the script's code, and describes an edit to it."""

import ast
import re
from dataclasses import dataclass, replace
from typing import Any

from ._naming import UnwritableError
from ._records import Place

# IPython's own lines, which Python cannot parse.
MAGIC = re.compile(r"^([ \t]*)(\w+ *= *)?[%!](?![ =]).*$|^! .*$", re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    # Of its first line.
    place: Place
    # How many lines it takes the place of. With 0, it goes above that line.
    replaces: int
    lines: list[str]

    def as_json(self) -> dict[str, Any]:
        edit = self.place.as_json() | {"replaces": self.replaces}
        return {"fix": "\n".join(self.lines), "edit": edit}


class Statement:
    """The innermost one at a place that begins its line."""

    def __init__(self, place: Place) -> None:
        lines = place.code.split("\n")
        around = [
            node
            for node in ast.walk(ast.parse(MAGIC.sub(r"\1pass", place.code)))
            if isinstance(node, ast.stmt)
            and node.lineno <= place.line <= (node.end_lineno or 0)
            and not lines[node.lineno - 1][: node.col_offset].strip()
            and not lines[node.lineno - 1].lstrip().startswith("elif")
        ]
        if not around:
            raise UnwritableError
        self.node = around[-1]
        self.place = replace(place, line=self.node.lineno)
        self.lines = lines[self.node.lineno - 1 : self.node.end_lineno]
        self.indent = self.lines[0][: self.node.col_offset]
        rest = self.lines[-1].encode()[self.node.end_col_offset :]
        self.is_alone = not (hasattr(self.node, "body") or rest.strip(b"; \t\r")[:1].strip(b"#"))

    def call_of(self, *names: str) -> ast.Call:
        """Changing it changes the statement."""
        calls = (node for node in ast.walk(self.node) if isinstance(node, ast.Call))
        for call in calls if self.is_alone else ():
            if ast.unparse(call.func).endswith(names) and all(one.arg for one in call.keywords):
                return call
        raise UnwritableError

    def preceded_by(self, lines: list[str]) -> Edit:
        return Edit(self.place, 0, [self.indent + line for line in lines])

    def rewritten(self, above: list[str], below: list[str]) -> Edit:
        edit = self.preceded_by([*above, ast.unparse(self.node), *below])
        return replace(edit, replaces=len(self.lines))


def expression(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body


def set_keywords(call: ast.Call, **code: str | None) -> None:
    """`None` removes one."""
    call.keywords = [keyword for keyword in call.keywords if keyword.arg not in code]
    call.keywords += [ast.keyword(name, expression(value)) for name, value in code.items() if value]
