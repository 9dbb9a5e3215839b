"""Clocks and calendar time. A guest's local time is UTC."""

from __future__ import annotations

from collections import namedtuple

import _civil

__all__ = (
    "altzone asctime ctime daylight gmtime localtime mktime monotonic monotonic_ns perf_counter perf_counter_ns "
    "process_time process_time_ns sleep strftime strptime struct_time time time_ns timezone tzname"
).split()

timezone = altzone = daylight = 0
tzname = ("UTC", "UTC")
_slept = 0


class struct_time(namedtuple("struct_time", "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst")):
    tm_zone, tm_gmtoff = "UTC", 0

    def __new__(cls, sequence: Iterable[int]) -> struct_time:
        return cls._make(sequence)

    def __repr__(self) -> str:
        return "time." + super().__repr__()


def _reader() -> Any:
    import _clock

    return _clock


def time_ns() -> int:
    return _reader().wall()


def time() -> float:
    return time_ns() / 10**9


def monotonic_ns() -> int:
    return _reader().elapsed()


def monotonic() -> float:
    return monotonic_ns() / 1e9


def process_time_ns() -> int:
    return max(0, monotonic_ns() - _slept)


def process_time() -> float:
    return process_time_ns() / 1e9


perf_counter, perf_counter_ns = monotonic, monotonic_ns


def sleep(seconds: float, /) -> None:
    global _slept
    import _sleep

    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    nanoseconds = -int(-min(seconds, 4e9) * 1e9 // 1)
    _sleep.sleep(nanoseconds)
    _slept += nanoseconds


def _struct(fields: tuple, dst: int) -> struct_time:
    ordinal = _civil.to_ordinal(*fields[:3])
    return struct_time((*fields[:6], (ordinal - 1) % 7, ordinal - _civil.to_ordinal(fields[0], 1, 0), dst))


def _now() -> float:
    return time()


def gmtime(seconds: float | None = None, /) -> struct_time:
    days, rest = divmod(int((_now() if seconds is None else seconds) // 1), 86400)
    return _struct((*_civil.from_ordinal(days + _civil.EPOCH), rest // 3600, rest // 60 % 60, rest % 60), 0)


localtime = gmtime


def mktime(t: tuple, /) -> float:
    return float(_civil.seconds_of(t))


def strftime(format: str, t: tuple | None = None, /) -> str:
    return _civil.strftime(format, t or gmtime(), {"z": "+0000", "Z": "UTC"})


def asctime(t: tuple | None = None, /) -> str:
    return strftime("%c", t)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(gmtime(seconds))


def strptime(string: str, format: str = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    import _timeparse

    fields, offset, zone = _timeparse.parse(string, format)
    parsed = _struct(fields, 0 if zone else -1)
    parsed.tm_zone, parsed.tm_gmtoff = zone, offset
    return parsed
