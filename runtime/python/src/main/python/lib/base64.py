"""Base64, base32, base16 and base85."""

from __future__ import annotations

from binascii import Error, _as_bytes, a2b_base64, b2a_base64, unhexlify

import _radix

__all__ = (
    "a85decode a85encode b16decode b16encode b32decode b32encode b64decode b64encode b85decode b85encode "
    "decodebytes encodebytes standard_b64decode standard_b64encode urlsafe_b64decode urlsafe_b64encode"
).split()

_BASE32 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
_BASE85 = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
_ASCII85 = bytes(range(33, 118))


def b64encode(s: bytes, altchars: bytes | None = None) -> bytes:
    text = b2a_base64(s, newline=False)
    return text.translate(bytes.maketrans(b"+/", altchars)) if altchars else text


def b64decode(s: str | bytes, altchars: bytes | None = None, validate: bool = False) -> bytes:
    text = _as_bytes(s).translate(bytes.maketrans(_as_bytes(altchars), b"+/")) if altchars else s
    return a2b_base64(text, strict_mode=validate)


standard_b64encode, standard_b64decode, decodebytes = b64encode, b64decode, b64decode


def urlsafe_b64encode(s: bytes) -> bytes:
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: str | bytes) -> bytes:
    return b64decode(s, b"-_")


def encodebytes(s: bytes) -> bytes:
    return b"".join(b2a_base64(s[start : start + 57]) for start in range(0, len(s), 57))


def b16encode(s: bytes) -> bytes:
    return _radix.encode(s, b"0123456789ABCDEF")


def b16decode(s: str | bytes, casefold: bool = False) -> bytes:
    text = _as_bytes(s)
    if (text.upper() if casefold else text).strip(b"0123456789ABCDEF"):
        raise Error("Non-base16 digit found")
    return unhexlify(text)


def b32encode(s: bytes) -> bytes:
    text = _radix.encode(s, _BASE32)
    return text + b"=" * (-len(text) % 8)


def b32decode(s: str | bytes, casefold: bool = False) -> bytes:
    text = _as_bytes(s).upper() if casefold else _as_bytes(s)
    data, symbols = _radix.decode(text, _BASE32)
    if len(text) % 8 == 0 and symbols < len(text.rstrip(b"=")):
        raise Error("Non-base32 digit found")
    if len(text) % 8 or symbols % 8 in (1, 3, 6):
        raise Error("Incorrect padding")
    return data


def _encode85(data: bytes, alphabet: bytes, pad: bool, zero: bytes | None) -> bytes:
    groups = []
    for start in range(0, len(data), 4):
        chunk = data[start : start + 4]
        word, kept = int.from_bytes(chunk.ljust(4, b"\0"), "big"), 5 if pad else len(chunk) + 1
        groups.append(
            zero
            if zero and word == 0 and kept == 5
            else bytes(alphabet[word // 85**place % 85] for place in range(4, -1, -1))[:kept]
        )
    return b"".join(groups)


def _decode85(text: bytes, alphabet: bytes) -> bytes:
    groups = []
    for start in range(0, len(text), 5):
        chunk, word = text[start : start + 5], 0
        for place, symbol in enumerate(chunk.ljust(5, alphabet[-1:]), start):
            if symbol not in alphabet:
                raise ValueError(f"bad base85 character at position {place}")
            word = 85 * word + alphabet.index(symbol)
        if word >> 32:
            raise ValueError(f"base85 overflow in hunk starting at byte {start}")
        groups.append(word.to_bytes(4, "big")[: len(chunk) - 1])
    return b"".join(groups)


def b85encode(b: bytes, pad: bool = False) -> bytes:
    return _encode85(b, _BASE85, pad, None)


def b85decode(b: str | bytes) -> bytes:
    return _decode85(_as_bytes(b), _BASE85)


def a85encode(b: bytes, *, pad: bool = False) -> bytes:
    return _encode85(b, _ASCII85, pad, b"z")


def a85decode(b: str | bytes) -> bytes:
    return _decode85(b"".join(_as_bytes(b).split()).replace(b"z", b"!!!!!"), _ASCII85)
