"""Standard input, and the builtin input."""

from __future__ import annotations

import sys

import _input
from _streams import BufferedReader, TextIOWrapper

stdin = TextIOWrapper(BufferedReader(_input.device, 0, "<stdin>", "rb"), "utf-8", "surrogateescape", "\n")
stdin.mode = "r"
__stdin__ = stdin


def input(prompt: Any = "", /) -> str:
    sys.stdout.write(str(prompt))
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")
