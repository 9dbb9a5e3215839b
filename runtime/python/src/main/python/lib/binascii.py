"""Conversions between bytes and their spellings in ASCII."""

from __future__ import annotations

import _radix
from _digest import crc32

_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


class Error(ValueError):
    pass


def _as_bytes(text: str | bytes) -> bytes:
    if not isinstance(text, str):
        return b"" + text
    if not text.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return text.encode()


def hexlify(data: bytes, *separation: Any) -> bytes:
    return (b"" + data).hex(*separation).encode()


def unhexlify(hexstr: str | bytes) -> bytes:
    text = _as_bytes(hexstr)
    if len(text) % 2:
        raise Error("Odd-length string")
    data, symbols = _radix.decode(text.lower(), b"0123456789abcdef")
    if symbols < len(text):
        raise Error("Non-hexadecimal digit found")
    return data


b2a_hex, a2b_hex = hexlify, unhexlify


def b2a_base64(data: bytes, *, newline: bool = True) -> bytes:
    text = _radix.encode(data, _BASE64)
    return text + b"=" * (-len(text) % 4) + b"\n" * newline


def a2b_base64(data: str | bytes, *, strict_mode: bool = False) -> bytes:
    text = _as_bytes(data)
    if strict_mode and _radix.decode(text, _BASE64)[1] < len(text.rstrip(b"=")):
        raise Error("Only base64 data is allowed")
    # Decoding ends at the first padding that completes a group, and other padding is skipped.
    end = text.find(b"=")
    while end >= 0:
        decoded, symbols = _radix.decode(text[:end], _BASE64)
        if symbols % 4 == 3 or (symbols % 4 == 2 and text[end + 1 :].lstrip().startswith(b"=")):
            return decoded
        end = text.find(b"=", end + 1)
    decoded, symbols = _radix.decode(text, _BASE64)
    if symbols % 4 == 1:
        raise Error(
            f"Invalid base64-encoded string: number of data characters ({symbols}) cannot be "
            "1 more than a multiple of 4"
        )
    if symbols % 4:
        raise Error("Incorrect padding")
    return decoded
