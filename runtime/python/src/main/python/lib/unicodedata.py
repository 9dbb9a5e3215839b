"""The Unicode Character Database. Each table is unpacked when it is first needed."""

from __future__ import annotations

from bisect import bisect
from functools import cache

import _ucd

unidata_version = "15.0.0"
_ABSENT = object()

# Hangul syllables are computed from their leading, vowel and trailing letters.
_SYLLABLES = range(0xAC00, 0xD7A4)
_LEADS, _VOWELS, _TRAILS = range(0x1100, 0x1113), range(0x1161, 0x1176), range(0x11A7, 0x11C3)


@cache
def _lines() -> dict[str, str]:
    return dict(line.split(":", 1) for line in _ucd.properties().splitlines())


@cache
def _runs(table: str) -> tuple[list[int], list[str]]:
    entries = [entry.split("=") for entry in _lines()[table].split(",")]
    return [int(start, 16) for start, _ in entries], [value for _, value in entries]


def _code(char: str) -> int:
    if not isinstance(char, str) or len(char) != 1:
        raise TypeError(f"argument must be a unicode character, not {type(char).__name__}")
    return ord(char)


def _property(table: str, char: str) -> str:
    starts, values = _runs(table)
    return values[bisect(starts, _code(char)) - 1]


def category(char: str, /) -> str:
    return _property("category", char)


def bidirectional(char: str, /) -> str:
    return _property("bidirectional", char)


def east_asian_width(char: str, /) -> str:
    return _property("east_asian_width", char)


def decomposition(char: str, /) -> str:
    return _property("decomposition", char)


def combining(char: str, /) -> int:
    return int(_property("combining", char))


def mirrored(char: str, /) -> int:
    return int(_property("mirrored", char))


def _optional(text: str, convert: Callable, default: Any, complaint: str) -> Any:
    if not text and default is _ABSENT:
        raise ValueError(complaint)
    return convert(text) if text else default


def decimal(char: str, default: Any = _ABSENT, /) -> Any:
    return _optional(_property("decimal", char), int, default, "not a decimal")


def digit(char: str, default: Any = _ABSENT, /) -> Any:
    return _optional(_property("digit", char), int, default, "not a digit")


def numeric(char: str, default: Any = _ABSENT, /) -> Any:
    return _optional(_property("numeric", char), float, default, "not a numeric character")


@cache
def _names() -> dict[int, str]:
    names, code = {}, -1
    for line in _ucd.names().splitlines():
        start, _, text = line.rpartition(":")
        code = int(start, 16) if start else code + 1
        names[code] = text.replace("#", f"{code:04X}")
    return names


@cache
def _texts() -> dict[str, str]:
    """The character for each name and alias, and the characters for each named sequence."""
    others = (entry.split("=") for entry in _lines()["other_names"].split(","))
    texts = {name: "".join(chr(int(code, 16)) for code in codes.split()) for name, codes in others}
    return texts | {text: chr(code) for code, text in _names().items()}


def _text_of(name: str) -> str:
    """Letter case counts only in the names that are computed."""
    key = name.upper() if name.isascii() else ""
    is_computed = key.startswith(("HANGUL SYLLABLE ", "CJK UNIFIED IDEOGRAPH-"))
    return _texts().get(name if is_computed else key, "")


def _code_of(name: str) -> int | None:
    """For the escapes of unicode_escape, which name no sequence."""
    return ord(text) if len(text := _text_of(name)) == 1 else None


def name(char: str, default: Any = _ABSENT, /) -> Any:
    return _optional(_names().get(_code(char), ""), str, default, "no such name")


def lookup(name: str, /) -> str:
    if not (text := _text_of(name)):
        raise KeyError(f"undefined character name '{name}'")
    return text


@cache
def _decomposed(char: str, compatible: bool) -> tuple[tuple[str, int], ...]:
    """Each part with its combining class."""
    if ord(char) in _SYLLABLES:
        pair, trail = divmod(ord(char) - _SYLLABLES[0], len(_TRAILS))
        codes = [_LEADS[pair // len(_VOWELS)], _VOWELS[pair % len(_VOWELS)]] + [_TRAILS[trail]] * (trail > 0)
        return tuple((chr(code), 0) for code in codes)
    tag, _, codes = decomposition(char).rpartition(">")
    if not codes or (tag and not compatible):
        return ((char, combining(char)),)
    return tuple(part for code in codes.split() for part in _decomposed(chr(int(code, 16)), compatible))


@cache
def _compositions() -> dict[str, str]:
    chars = [chr(int(code, 16)) for code in _lines()["composed"].split(",")]
    return {"".join(chr(int(code, 16)) for code in decomposition(char).split()): char for char in chars}


def _composed(first: str, second: str) -> str | None:
    a, b = ord(first), ord(second)
    if a in _LEADS and b in _VOWELS:
        return chr(_SYLLABLES[((a - _LEADS[0]) * len(_VOWELS) + b - _VOWELS[0]) * len(_TRAILS)])
    if a in _SYLLABLES and (a - _SYLLABLES[0]) % len(_TRAILS) == 0 and b in _TRAILS[1:]:
        return chr(a + b - _TRAILS[0])
    return _compositions().get(first + second)


def normalize(form: str, unistr: str, /) -> str:
    return _normalized(form, unistr, _decomposed)


def _normalized(form: str, unistr: str, decompose: Callable) -> str:
    if form not in ("NFC", "NFD", "NFKC", "NFKD"):
        raise ValueError("invalid normalization form")
    if not isinstance(unistr, str):
        raise TypeError(f"normalize() argument 2 must be str, not {type(unistr).__name__}")
    if unistr.isascii():
        return unistr
    parts = []
    for char in unistr:
        for part in decompose(char, "K" in form):
            place = len(parts)
            while place and 0 < part[1] < parts[place - 1][1]:
                place -= 1
            parts.insert(place, part)
    chars, starter, last_class = [], None, 0
    for char, own_class in parts:
        reachable = form[-1] == "C" and starter is not None and (starter == len(chars) - 1 or last_class < own_class)
        if joined := reachable and _composed(chars[starter], char):
            chars[starter] = joined
        else:
            starter, last_class = starter if own_class else len(chars), own_class
            chars.append(char)
    return "".join(chars)


def is_normalized(form: str, unistr: str, /) -> bool:
    return normalize(form, unistr) == unistr


class UCD:
    """What IDNA and stringprep need of Unicode 3.2."""

    unidata_version = "3.2.0"

    def category(self, char: str, /) -> str:
        return _property("old_category", char)

    def bidirectional(self, char: str, /) -> str:
        return _property("old_bidirectional", char)

    def normalize(self, form: str, unistr: str, /) -> str:
        return _normalized(form, unistr, self._decomposed)

    def _decomposed(self, char: str, compatible: bool) -> tuple[tuple[str, int], ...]:
        codes, before_correction = _runs("corrected")
        if ord(char) in codes:
            return ((chr(int(before_correction[codes.index(ord(char))], 16)), 0),)
        return ((char, combining(char)),) if self.category(char) == "Cn" else _decomposed(char, compatible)


ucd_3_2_0 = UCD()
