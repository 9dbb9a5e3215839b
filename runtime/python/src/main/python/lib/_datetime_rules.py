"""What datetime accepts in CPython's C. Its Python is laxer about types and digits, and stricter about an offset."""

from __future__ import annotations

import _pydatetime

_DIGITS = "0123456789"


def check_parts(**parts: Any) -> None:
    for name, part in parts.items():
        if not isinstance(part, (int, float)):
            raise TypeError(f"unsupported type for timedelta {name} component: {type(part).__name__}")


def check_strptime(*texts: Any) -> None:
    for place, text in enumerate(texts, 1):
        if not isinstance(text, str):
            shown = text if text is None else type(text).__name__
            raise TypeError(f"strptime() argument {place} must be str, not {shown}")


def _number(text: str, at: int, width: int) -> int:
    digits = text[at : at + width]
    if len(digits) != width or digits.strip(_DIGITS):
        raise ValueError
    return int(digits)


def _date(text: str, end: int) -> tuple[int, int, int]:
    year, dashed = _number(text, 0, 4), text[4:5] == "-"
    by_week = text[4 + dashed : 5 + dashed] == "W"
    at = 4 + dashed + by_week
    middle = _number(text, at, 2)
    if by_week and at + 2 >= end:
        return _pydatetime._isoweek_to_gregorian(year, middle, 1)
    if dashed and text[at + 2 : at + 3] != "-":
        raise ValueError
    last = _number(text, at + 2 + dashed, 2 - by_week)
    return _pydatetime._isoweek_to_gregorian(year, middle, last) if by_week else (year, middle, last)


def _clock(text: str, end: int) -> tuple[list[int], bool]:
    """Reads hours to microseconds from the text before a place, and tells whether all of the text was read."""
    fields, at, has_colons = [0, 0, 0, 0], 0, text[2:3] == ":"
    for place in range(3):
        fields[place], after = _number(text, at, 2), text[at + 2 : at + 3]
        at += 3
        if not after.isascii():
            raise ValueError
        if at >= end:
            return fields, not after
        if after in ".,":
            break
        if has_colons and after != ":":
            raise ValueError
        at -= not has_colons
    width = min(end - at, 6)
    fields[3] = _number(text, at, width) * 10 ** (6 - width)
    return fields, not text[at + width :].strip(_DIGITS)


def _time(text: str) -> tuple[list[int], list[int] | None]:
    """Gives the fields of the time, and those of its offset if it has one."""
    end = min([text.index(sign) for sign in "Z+-" if sign in text], default=len(text))
    fields, is_whole = _clock(text, end)
    if end < len(text):
        rest = "00" if text[end:] == "Z" else "" if text[end] == "Z" else text[end + 1 :]
        offset, is_whole = _clock(rest, len(rest))
    if not is_whole:
        raise ValueError
    return fields, None if end == len(text) else [-part if text[end] == "-" else part for part in offset]


def _zone(offset: list[int] | None) -> Any:
    if offset is None:
        return None
    hours, minutes, seconds, microseconds = offset
    if not hours * 3600 + minutes * 60 + seconds:
        return _pydatetime.UTC
    return _pydatetime.timezone(_pydatetime.timedelta(0, seconds, microseconds, 0, minutes, hours))


def iso_fields(kind: str, text: str) -> list:
    """Gives the arguments of a date, a time or a datetime."""
    day, clock = (), None
    try:
        if kind == "time":
            clock = _time(text.removeprefix("T"))
        elif len(text) < 7 or (kind == "date" and not (len(text) in (7, 8, 10) and text.isascii())):
            raise ValueError
        else:
            end = len(text) if kind == "date" else _pydatetime._find_isoformat_datetime_separator(text)
            day = _date(text, end)
            clock = _time(text[end + 1 :]) if len(text) > end else None
    except ValueError:
        raise ValueError(f"Invalid isoformat string: {text!r}") from None
    return [*day] if clock is None else [*day, *clock[0], _zone(clock[1])]
