"""Reading JSON."""

from __future__ import annotations

import _json


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        lines = doc[:pos].split("\n")
        self.msg, self.doc, self.pos, self.lineno, self.colno = msg, doc, pos, len(lines), len(lines[-1]) + 1
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")


def _after_space(text: str, at: int) -> int:
    while at < len(text) and text[at] in " \t\r\n":
        at += 1
    return at


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Callable | None = None,
        parse_float: Callable | None = None,
        parse_int: Callable | None = None,
        parse_constant: Callable | None = None,
        strict: bool = True,
        object_pairs_hook: Callable | None = None,
    ) -> None:
        self.object_hook, self.object_pairs_hook, self.strict = object_hook, object_pairs_hook, strict
        self.parse_float, self.parse_int, self.parse_constant = parse_float, parse_int, parse_constant

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        return _json.decode(self, s, idx)

    def decode(self, s: str) -> Any:
        value, end = self.raw_decode(s, _after_space(s, 0))
        end = _after_space(s, end)
        if end < len(s):
            raise JSONDecodeError("Extra data", s, end)
        return value
