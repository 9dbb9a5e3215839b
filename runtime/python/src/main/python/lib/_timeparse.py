"""strptime, in the C locale."""

from __future__ import annotations

import re

import _civil


def _words(names: list[str], length: int | None = None) -> str:
    return "|".join(name[:length] for name in names)


_TWELVE, _SIXTY, _WEEK = r"1[0-2]|0?[1-9]", r"[0-5]?\d", r"5[0-3]|[0-4]?\d"
_FIELDS = {
    "Y": r"\d{4}",
    "G": r"\d{4}",
    "y": r"\d\d",
    "m": _TWELVE,
    "I": _TWELVE,
    "d": r"3[01]|[12]\d|[0 ]?[1-9]",
    "H": r"2[0-3]|[01]?\d",
    "M": _SIXTY,
    "S": "6[01]|" + _SIXTY,
    "f": r"\d{1,6}",
    "j": r"36[0-6]|3[0-5]\d|[0-2]?\d?\d",
    "U": _WEEK,
    "W": _WEEK,
    "V": _WEEK,
    "w": "[0-6]",
    "u": "[1-7]",
    "p": "am|pm",
    "Z": "utc|gmt",
    "z": r"[+-]\d\d:?[0-5]\d(?::?[0-5]\d)?|(?-i:Z)",
    "A": _words(_civil.DAYS),
    "a": _words(_civil.DAYS, 3),
    "B": _words(_civil.MONTHS),
    "b": _words(_civil.MONTHS, 3),
}
_patterns = {}


def _translate(template: str) -> str:
    def piece(found: re.Match) -> str:
        code = found[1]
        if code is None:
            return r"\s+" if found[0].isspace() else re.escape(found[0])
        if code in ("c", "x", "X"):
            return _translate(_civil.COMPOSITES[code].replace("%e", "%d"))
        if code != "%" and code not in _FIELDS:
            raise ValueError(
                f"{code!r} is a bad directive in format {template!r}" if code else f"stray % in format {template!r}"
            )
        return "%" if code == "%" else f"(?P<{code}>{_FIELDS[code]})"

    return re.sub(r"(?s)%(.?)|\s+|.", piece, template)


def _place(names: list[str], given: str) -> int:
    return [name[:3] for name in names].index(given[:3].title())


def _day(got: dict, year: int) -> tuple[int, int, int]:
    name = got.get("A") or got.get("a")
    weekday = (
        _place(_civil.DAYS, name)
        if name
        else (int(got.get("u") or got["w"]) - 1) % 7
        if "u" in got or "w" in got
        else None
    )
    first = _civil.to_ordinal(year, 1, 1)
    if "j" in got:
        return _civil.from_ordinal(first + int(got["j"]) - 1)
    if "G" in got or "V" in got:
        if weekday is None or "G" not in got or "V" not in got:
            raise ValueError(
                "ISO year directive '%G' must be used with the ISO week directive '%V' and a weekday "
                "directive ('%A', '%a', '%w', or '%u')."
            )
        return _civil.from_ordinal(_civil.from_iso_week(int(got["G"]), int(got["V"]), weekday + 1))
    if weekday is not None and ("U" in got or "W" in got):
        shift, week = "U" in got, int(got.get("U") or got["W"])
        lead = (first - 1 + shift) % 7
        return _civil.from_ordinal(first + (-lead % 7 + 7 * (week - 1) if week else -lead) + (weekday + shift) % 7)
    name = got.get("B") or got.get("b")
    month, day = _place(_civil.MONTHS, name) + 1 if name else int(got.get("m", 1)), int(got.get("d", 1))
    if day > _civil.month_length(year, month):
        raise ValueError("day is out of range for month")
    return year, month, day


def offset_seconds(text: str) -> int:
    """Reads Z, or a sign and hours, minutes and seconds."""
    digits = text[1:].replace(":", "").ljust(6, "0")
    return (-1 if text[0] == "-" else 1) * (int(digits[:2]) * 3600 + int(digits[2:4]) * 60 + int(digits[4:]))


def parse(text: str, template: str) -> tuple[tuple, int | None, str | None]:
    """The fields from year to microsecond, the offset in seconds, and the zone's name."""
    if not isinstance(text, str):
        raise TypeError(f"strptime() argument 1 must be str, not {'None' if text is None else type(text).__name__}")
    if template not in _patterns:
        _patterns[template] = re.compile(_translate(template), re.IGNORECASE)
    found = _patterns[template].match(text)
    if found is None:
        raise ValueError(f"time data {text!r} does not match format {template!r}")
    if found.end() < len(text):
        raise ValueError(f"unconverted data remains: {text[found.end() :]}")
    got = found.groupdict()
    year = 1969 + (int(got["y"]) - 69) % 100 if "y" in got else int(got.get("Y", 1900))
    hour = int(got["I"]) % 12 + 12 * (got.get("p", "").lower() == "pm") if "I" in got else int(got.get("H", 0))
    clock = hour, int(got.get("M", 0)), int(got.get("S", 0)), int(got.get("f", "").ljust(6, "0"))
    return _day(got, year) + clock, offset_seconds(got["z"]) if "z" in got else None, got.get("Z")
