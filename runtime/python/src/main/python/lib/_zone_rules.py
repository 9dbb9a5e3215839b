"""POSIX's rules for a time zone, such as JST-9 and EST5EDT,M3.2.0,M11.1.0, as glibc applies them."""

from __future__ import annotations

import re

import _civil

_NAME = r"([A-Za-z]{3,}|<[-+A-Za-z0-9]{3,}>)"
_MINUTES = r"(?::[0-5]?[0-9]){0,2}"
_OFFSET = rf"([-+]?0*(?:1?[0-9]|2[0-4]){_MINUTES})"
_DAY = r"(?:[12]?[0-9]?[0-9]|3[0-5][0-9]|36[0-5])"
_CHANGE = rf",(M0?(?:[1-9]|1[0-2])\.[1-5]\.[0-6]|J(?!0){_DAY}|{_DAY})(?:/([-+]?[0-9]{{1,3}}{_MINUTES}))?"
# A summer time without its dates is left out: glibc takes those from a file that differs between hosts.
_RULE = f"{_NAME}{_OFFSET}(?:{_NAME}{_OFFSET}?{_CHANGE}{_CHANGE})?"


def _seconds(clock: str) -> int:
    size = sum(int(part) * unit for part, unit in zip(clock.lstrip("+-").split(":"), (3600, 60, 1)))
    return -size if clock.startswith("-") else size


def _change(year: int, day: str, clock: str | None) -> int:
    """The local time of a change. Jn never counts 29 February. Mm.w.d is a weekday of a month, the last if w is 5."""
    if day.startswith("M"):
        month, week, weekday = map(int, day[1:].split("."))
        date = 1 + (weekday - _civil.to_ordinal(year, month, 1)) % 7 + 7 * (week - 1)
        date -= 7 * (date > _civil.month_length(year, month))
    elif day.startswith("J"):
        month, date = (1, int(day[1:])) if int(day[1:]) < 60 else (3, int(day[1:]) - 59)
    else:
        month, date = 1, int(day) + 1
    return _civil.seconds_of((year, month, date, 0, 0, _seconds(clock or "2")))


def read(rule: str) -> Callable | None:
    """Gives a function from a time to the offset, the name and the daylight flag, or None if this is no rule."""
    if not (match := re.fullmatch(_RULE, rule)):
        return None
    name, west, summer_name, summer_west, *changes = match.groups()
    standard = -_seconds(west), name.strip("<>"), 0
    if not summer_name:
        return lambda seconds: standard
    summer = -_seconds(summer_west) if summer_west else standard[0] + 3600, summer_name.strip("<>"), 1

    def at(seconds: int) -> tuple[int, str, int]:
        # glibc makes no change before 1970.
        year = max(_civil.from_ordinal(seconds // 86400 + _civil.EPOCH)[0], 1970)
        start, end = _change(year, *changes[:2]) - standard[0], _change(year, *changes[2:]) - summer[0]
        is_summer = start <= seconds < end if start <= end else not end <= seconds < start
        return summer if is_summer else standard

    return at
