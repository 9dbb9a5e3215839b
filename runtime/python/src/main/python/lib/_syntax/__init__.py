"""The parser under ast.parse. A tree is data: nothing here can compile or run one."""

from __future__ import annotations

import _ast
import re

from _syntax.statements import StatementParser

_CODING = re.compile(rb"(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")


def _text(source: Any) -> str:
    if not isinstance(source, str):
        try:
            data = b"" + source
        except TypeError:
            raise TypeError("compile() arg 1 must be a string, bytes or AST object") from None
        named = _CODING.match(data)
        try:
            source = data.decode(named[1].decode() if named else "utf-8").removeprefix("\ufeff")
        except (LookupError, UnicodeError) as error:
            raise SyntaxError(str(error)) from None
    if "\0" in source:
        raise SyntaxError("source code string cannot contain null bytes")
    return source.replace("\r\n", "\n").replace("\r", "\n")


def parse(source: Any, filename: Any, mode: str, type_comments: bool, minor_version: int) -> _ast.AST:
    if mode not in ("exec", "eval", "single", "func_type"):
        raise ValueError("compile() mode must be 'exec', 'eval', 'single' or 'func_type'")
    if 0 <= minor_version < 12:
        raise NotImplementedError("ast.parse has only the grammar of Python 3.12 here; leave out feature_version")
    if isinstance(source, _ast.AST):
        return source
    text = _text(source)
    if mode == "func_type" or (type_comments and re.search(r"#[ \t]*type:", text)):
        raise NotImplementedError("ast.parse does not read type comments here")
    return StatementParser(text, filename if isinstance(filename, str) else str(filename)).whole(mode)
