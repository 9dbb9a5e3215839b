"""Encoding by name, and byte order marks. There is no registry of codecs."""

from __future__ import annotations

import binascii

BOM_UTF8 = b"\xef\xbb\xbf"
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = b"\xff\xfe"
BOM_BE = BOM_UTF16_BE = b"\xfe\xff"
BOM_UTF32 = BOM_UTF32_LE = BOM_LE + b"\0\0"
BOM_UTF32_BE = b"\0\0" + BOM_BE
_ROT13 = {start + place: start + (place + 13) % 26 for start in b"Aa" for place in range(26)}


def _key(encoding: str) -> str:
    return encoding.lower().replace("_", "").replace("-", "").removesuffix("codec")


def encode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    if _key(encoding) == "base64":
        return b"".join(binascii.b2a_base64(obj[start : start + 57]) for start in range(0, len(obj), 57))
    if _key(encoding) == "hex":
        return binascii.hexlify(obj)
    return obj.translate(_ROT13) if _key(encoding) == "rot13" else obj.encode(encoding, errors)


def decode(obj: Any, encoding: str = "utf-8", errors: str = "strict") -> Any:
    if _key(encoding) in ("base64", "hex"):
        return binascii.unhexlify(obj) if _key(encoding) == "hex" else binascii.a2b_base64(obj)
    if _key(encoding) == "rot13":
        return obj.translate(_ROT13)
    return (obj.encode() if _key(encoding) == "unicodeescape" and isinstance(obj, str) else obj).decode(
        encoding, errors
    )


def open(filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "strict") -> Any:
    import _open

    return (
        _open.open(filename, mode)
        if encoding is None
        else _open.open(filename, mode.replace("b", ""), -1, encoding, errors, "")
    )
