"""Regular expressions."""

from __future__ import annotations

import _sre
from _sre import Match, Pattern
from enum import IntFlag

__all__ = (
    "A ASCII DOTALL I IGNORECASE L LOCALE M MULTILINE Match NOFLAG Pattern RegexFlag S U UNICODE VERBOSE X compile "
    "error escape findall finditer fullmatch match purge search split sub subn template"
).split()


class RegexFlag(IntFlag):
    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2
    LOCALE = L = 4
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64
    TEMPLATE = T = 1

    def __repr__(self) -> str:
        return "|".join(f"re.{flag.name}" for flag in self) or "re.NOFLAG"

    __str__ = __repr__


NOFLAG = RegexFlag.NOFLAG
ASCII = A = RegexFlag.A
IGNORECASE = I = RegexFlag.I
LOCALE = L = RegexFlag.L
UNICODE = U = RegexFlag.U
MULTILINE = M = RegexFlag.M
DOTALL = S = RegexFlag.S
VERBOSE = X = RegexFlag.X
TEMPLATE = T = RegexFlag.T


class error(Exception):
    def __init__(self, msg: str, pattern: str | bytes | None = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos, self.lineno, self.colno = msg, pattern, pos, None, None
        if pattern is not None and pos is not None:
            newline = "\n" if isinstance(pattern, str) else b"\n"
            lines = pattern[:pos].split(newline)
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}" + (f" (line {self.lineno}, column {self.colno})" if newline in pattern else "")
        super().__init__(msg)


_CACHE_SIZE = 512
_compiled = {}
_ESCAPES = {ord(char): "\\" + char for char in "\t\n\v\f\r #$&()*+-.?[\\]^{|}~"}


def compile(pattern: Any, flags: int = 0) -> Pattern:
    key = (pattern, flags) if flags else pattern
    known = _compiled.get(key)
    if known is not None:
        return known
    if isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    if flags & 4 and isinstance(pattern, str):
        raise ValueError("cannot use LOCALE flag with a str pattern")
    if len(_compiled) >= _CACHE_SIZE:
        purge()
    known = _compiled[key] = _sre.compile(pattern, flags)
    return known


def template(pattern: Any, flags: int = 0) -> Pattern:
    import warnings

    warnings.warn("re.template() is deprecated; use re.compile()", DeprecationWarning)
    return compile(pattern, flags | T)


def purge() -> None:
    _compiled.clear()


def search(pattern: Any, string: str, flags: int = 0) -> Match | None:
    return compile(pattern, flags).search(string)


def match(pattern: Any, string: str, flags: int = 0) -> Match | None:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: Any, string: str, flags: int = 0) -> Match | None:
    return compile(pattern, flags).fullmatch(string)


def findall(pattern: Any, string: str, flags: int = 0) -> list:
    return compile(pattern, flags).findall(string)


def finditer(pattern: Any, string: str, flags: int = 0) -> Iterator[Match]:
    return compile(pattern, flags).finditer(string)


def split(pattern: Any, string: str, maxsplit: int = 0, flags: int = 0) -> list:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Any, repl: Any, string: str, count: int = 0, flags: int = 0) -> str:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Any, repl: Any, string: str, count: int = 0, flags: int = 0) -> tuple:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: str | bytes) -> str | bytes:
    if isinstance(pattern, str):
        return pattern.translate(_ESCAPES)
    return pattern.decode("latin-1").translate(_ESCAPES).encode("latin-1")


class Scanner:
    def __init__(self, lexicon: list[tuple], flags: int = 0) -> None:
        self.lexicon = lexicon
        self._rules = [(compile(phrase, flags), action) for phrase, action in lexicon]

    def scan(self, string: str) -> tuple[list, str]:
        tokens, at = [], 0
        while True:
            for pattern, action in self._rules:
                if found := pattern.match(string, at):
                    break
            if not self._rules or not found or found.end() == at:
                return tokens, string[at:]
            self.match, at = found, found.end()
            token = action(self, found[0]) if callable(action) else action
            if token is not None:
                tokens.append(token)
