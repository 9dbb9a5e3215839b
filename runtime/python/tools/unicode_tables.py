"""Writes the tables behind unicodedata, from the Unicode Character Database that the running CPython holds.

Usage: python3.12 unicode_tables.py FOLDER, where FOLDER is support/native/ucd.
"""

import ctypes
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

CHARS = [chr(code) for code in range(sys.maxunicode + 1)]


def other_names() -> Iterator[str]:
    """The aliases and named sequences. CPython files them under private codes, and lists them only to C."""
    pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)
    table = pointer_of(("PyCapsule_GetPointer", ctypes.pythonapi))(
        unicodedata._ucnhash_CAPI, b"unicodedata._ucnhash_CAPI"
    )
    name_of = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_uint32, ctypes.c_char_p, ctypes.c_int, ctypes.c_int)
    write_name, buffer = name_of(ctypes.c_void_p.from_address(table).value), ctypes.create_string_buffer(256)
    for code in range(0xF0000, 0xF1000):
        if write_name(code, buffer, len(buffer), 1):
            yield buffer.value.decode()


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
    spelt = {name: " ".join(f"{ord(char):x}" for char in unicodedata.lookup(name)) for name in other_names()}
    yield "other_names:" + ",".join(f"{name}={codes}" for name, codes in spelt.items())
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
