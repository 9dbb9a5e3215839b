"""Keyed hashing (RFC 2104)."""

from __future__ import annotations

import hashlib


class HMAC:
    def __init__(self, key: bytes, msg: bytes | None = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required parameter 'digestmod'.")
        blank = digestmod() if callable(digestmod) else hashlib.new(digestmod)
        self.name, self.digest_size, self.block_size = "hmac-" + blank.name, blank.digest_size, blank.block_size
        self._inner, self._outer = blank.copy(), blank.copy()
        if len(key) > self.block_size:
            blank.update(key)
            key = blank.digest()
        for state, pad in ((self._inner, 0x36), (self._outer, 0x5C)):
            state.update(bytes(byte ^ pad for byte in key.ljust(self.block_size, b"\0")))
        if msg is not None:
            self.update(msg)

    def update(self, msg: bytes) -> None:
        self._inner.update(msg)

    def hexdigest(self) -> str:
        return self.digest().hex()

    def digest(self) -> bytes:
        outer = self._outer.copy()
        outer.update(self._inner.digest())
        return outer.digest()

    def copy(self) -> HMAC:
        twin = object.__new__(HMAC)
        twin.name, twin.digest_size, twin.block_size = self.name, self.digest_size, self.block_size
        twin._inner, twin._outer = self._inner.copy(), self._outer
        return twin


def new(key: bytes, msg: bytes | None = None, digestmod: Any = "") -> HMAC:
    return HMAC(key, msg, digestmod)


def digest(key: bytes, msg: bytes, digest: Any) -> bytes:
    return HMAC(key, msg, digest).digest()


def compare_digest(a: str | bytes, b: str | bytes, /) -> bool:
    if isinstance(a, str) != isinstance(b, str):
        raise TypeError("a bytes-like object is required, not 'str'")
    if isinstance(a, str):
        if not (a.isascii() and b.isascii()):
            raise TypeError("comparing strings with non-ASCII characters is not supported")
        a, b = a.encode(), b.encode()
    difference = len(a) ^ len(b)
    for left, right in zip(a, b):
        difference |= left ^ right
    return difference == 0
