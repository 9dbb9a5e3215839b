"""Standard input, and the builtin input."""

from __future__ import annotations

import sys
from _io import BufferedReader, TextIOWrapper, _RawIOBase

import _input


class _Input(_RawIOBase):
    name, mode = "<stdin>", "rb"
    readinto, readall = _input.read_into, _input.read_all

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0


stdin = TextIOWrapper(BufferedReader(_Input(), 32768), *sys._stdio, "\n")
stdin.mode = "r"
__stdin__ = stdin


def input(prompt: Any = "", /) -> str:
    sys.stdout.write(str(prompt))
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")
