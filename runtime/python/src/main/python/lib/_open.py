"""The builtin open."""

from __future__ import annotations

import _files
from _streams import BufferedRandom, BufferedReader, BufferedWriter, TextIOWrapper

_WRITE_ONLY, _READ_WRITE = 1, 2
_CREATION = {"r": 0, "w": 0o1100, "a": 0o2100, "x": 0o300}


def open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Callable | None = None,
) -> Any:
    if set(mode) - set("rwaxbt+") or len(set(mode)) < len(mode):
        raise ValueError(f"invalid mode: {mode!r}")
    purposes = [letter for letter in mode if letter in _CREATION]
    if len(purposes) != 1:
        raise ValueError("must have exactly one of create/read/write/append mode")
    if "b" in mode:
        if "t" in mode:
            raise ValueError("can't have text and binary mode at once")
        for title, value in (("an encoding", encoding), ("an errors", errors), ("a newline", newline)):
            if value is not None:
                raise ValueError(f"binary mode doesn't take {title} argument")
    purpose, both = purposes[0], "+" in mode
    reads, writes = both or purpose == "r", both or purpose != "r"
    name = file.__fspath__() if hasattr(file, "__fspath__") else file
    fd = name
    if not isinstance(name, int):
        flags = _CREATION[purpose] | (_READ_WRITE if both else _WRITE_ONLY * writes)
        fd = _files.open(name, flags, 0o666) if opener is None else opener(name, flags)
        if _files.status(fd)[0] >> 12 == 4:
            _files.close(fd)
            raise OSError(21, "Is a directory", name)
    kind = BufferedRandom if both else BufferedWriter if writes else BufferedReader
    stream = kind(
        _files.device(fd, reads, writes, closefd),
        fd,
        name,
        (purpose.replace("w", "r") + "b+") if both else purpose + "b",
    )
    if purpose == "a" and stream.seekable():
        stream.seek(0, 2)
    if "b" in mode:
        return stream
    text = TextIOWrapper(stream, encoding, errors, newline, buffering == 1)
    text.mode = mode
    return text
