"""Packed binary data."""

from __future__ import annotations

from _struct import calcsize, error, pack, unpack


def _start(buffer: bytes, offset: int, size: int, function: str, verb: str) -> int:
    start = offset + len(buffer) if offset < 0 else offset
    if start < 0 or start + size > len(buffer):
        raise error(
            f"{function} requires a buffer of at least {start + size} bytes for {verb} {size} "
            f"bytes at offset {offset} (actual buffer size is {len(buffer)})"
        )
    return start


def pack_into(format: str, buffer: bytearray, offset: int, /, *values: Any) -> None:
    data = pack(format, *values)
    start = _start(buffer, offset, len(data), "pack_into", "packing")
    buffer[start : start + len(data)] = data


def unpack_from(format: str, /, buffer: bytes, offset: int = 0) -> tuple:
    size = calcsize(format)
    start = _start(buffer, offset, size, "unpack_from", "unpacking")
    return unpack(format, buffer[start : start + size])


def iter_unpack(format: str, buffer: bytes, /) -> Iterator[tuple]:
    size = calcsize(format)
    if size == 0 or len(buffer) % size:
        raise error(f"iterative unpacking requires a buffer of a multiple of {size} bytes")
    return (unpack(format, buffer[start : start + size]) for start in range(0, len(buffer), size))


class Struct:
    def __init__(self, format: str) -> None:
        self.format, self.size = format, calcsize(format)

    def pack(self, *values: Any) -> bytes:
        return pack(self.format, *values)

    def pack_into(self, buffer: bytearray, offset: int, *values: Any) -> None:
        pack_into(self.format, buffer, offset, *values)

    def unpack(self, buffer: bytes) -> tuple:
        return unpack(self.format, buffer)

    def unpack_from(self, buffer: bytes, offset: int = 0) -> tuple:
        return unpack_from(self.format, buffer, offset)

    def iter_unpack(self, buffer: bytes) -> Iterator[tuple]:
        return iter_unpack(self.format, buffer)
