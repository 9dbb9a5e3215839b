"""Writes the tables behind unicodedata, from the Unicode Character Database that the running CPython holds.

Usage: python3.12 unicode_tables.py FOLDER, where FOLDER is support/native/ucd.
"""

import sys
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

CHARS = [chr(code) for code in range(sys.maxunicode + 1)]


def properties() -> Iterator[str]:
    """A line for each property, with START=VALUE wherever the value changes."""
    for (
        table
    ) in "category bidirectional east_asian_width decomposition combining mirrored decimal digit numeric".split():
        default = [""] if table in ("decimal", "digit", "numeric") else []
        runs = groupby(CHARS, lambda char: getattr(unicodedata, table)(char, *default))
        yield table + ":" + ",".join(f"{ord(next(run)):x}={value}" for value, run in runs)
    canonical = [char for char in CHARS if unicodedata.decomposition(char)[:1].isalnum()]
    yield "composed:" + ",".join(f"{ord(char):x}" for char in canonical if unicodedata.is_normalized("NFC", char))
    old = unicodedata.ucd_3_2_0
    for table in ("category", "bidirectional"):
        runs = groupby(CHARS, getattr(old, table))
        yield f"old_{table}:" + ",".join(f"{ord(next(run)):x}={value}" for value, run in runs)
    corrected = [c for c in canonical if old.normalize("NFD", c) not in (c, unicodedata.normalize("NFD", c))]
    yield "corrected:" + ",".join(f"{ord(char):x}={ord(old.normalize('NFD', char)):x}" for char in corrected)


def names() -> Iterator[str]:
    """A line for each name. It begins with CODE: after a gap, and # stands for the character's own code."""
    expected = 0
    for code, char in enumerate(CHARS):
        if name := unicodedata.name(char, ""):
            yield ("" if code == expected else f"{code:x}:") + name.replace(f"-{code:04X}", "-#")
            expected = code + 1


for table in (properties, names):
    Path(sys.argv[1], table.__name__ + ".deflate").write_bytes(zlib.compress("\n".join(table()).encode(), 9, -15))
