"""Clocks and calendar time. Local time is UTC, unless TZ has a zone or a rule."""

from __future__ import annotations

import sys

import _civil
import _process
import _unbound
from _records import Record

__all__ = (
    "CLOCK_MONOTONIC CLOCK_REALTIME altzone asctime clock_getres clock_gettime clock_gettime_ns ctime daylight "
    "CLOCK_PROCESS_CPUTIME_ID CLOCK_THREAD_CPUTIME_ID get_clock_info "
    "gmtime localtime mktime monotonic monotonic_ns perf_counter perf_counter_ns process_time process_time_ns sleep "
    "strftime strptime struct_time thread_time thread_time_ns time time_ns timezone tzname tzset"
).split()

CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID = _CLOCKS = range(4)
_STRUCT_TM_ITEMS = 11
_RANGES = (("month", 1, 12), ("day of month", 1, 31), ("hour", 0, 23), ("minute", 0, 59), ("seconds", 0, 61))


class struct_time(
    Record, items="tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst", extras="tm_zone tm_gmtoff"
):
    pass


def time_ns() -> int:
    import _clock

    return _clock.wall()


def time() -> float:
    return time_ns() / 10**9


def monotonic_ns() -> int:
    import _clock

    return _clock.elapsed()


def monotonic() -> float:
    return monotonic_ns() / 1e9


def process_time_ns() -> int:
    import _cpuclock

    return _cpuclock.process()


def process_time() -> float:
    return process_time_ns() / 1e9


def thread_time_ns() -> int:
    import _cpuclock

    return _cpuclock.thread()


def thread_time() -> float:
    return thread_time_ns() / 1e9


perf_counter, perf_counter_ns = monotonic, monotonic_ns


def clock_gettime_ns(clock: int, /) -> int:
    if clock not in _CLOCKS:
        raise OSError(22, "Invalid argument")
    return (time_ns, monotonic_ns, process_time_ns, thread_time_ns)[clock]()


def clock_gettime(clock: int, /) -> float:
    return clock_gettime_ns(clock) / 1e9


def clock_getres(clock: int, /) -> float:
    if clock not in _CLOCKS:
        raise OSError(22, "Invalid argument")
    return 1e-9


def get_clock_info(name: str, /) -> Any:
    if name not in ("time", "monotonic", "perf_counter", "process_time", "thread_time"):
        raise ValueError("unknown clock")
    steady = name != "time"
    return type(sys.implementation)(
        adjustable=not steady, implementation="clock_gettime", monotonic=steady, resolution=1e-9
    )


def sleep(seconds: float, /) -> None:
    import _sleep

    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    _sleep.sleep(-int(-min(seconds, 4e9) * 1e9 // 1))


def _load_zone(name: str) -> Callable:
    """Gives a function from a time to the offset, the name and the daylight flag that the zone has then."""
    import _zone_rules

    if rule := _zone_rules.read(name):
        return rule
    from datetime import datetime
    from zoneinfo import ZoneInfo

    zone = ZoneInfo(name.removeprefix("/usr/share/zoneinfo/"))

    def at(seconds: int) -> tuple[int, str, int]:
        # Times go beyond datetime's years. No zone changes in the first 1,000, and a rule repeats after 400.
        early, late, cycle = -(3 * 10**10), 10**11, 146097 * 86400
        seconds = late + (seconds - late) % cycle if seconds > late else max(seconds, early)
        moment = datetime.fromtimestamp(seconds, zone)
        return int(moment.utcoffset().total_seconds()), moment.tzname(), int(bool(moment.dst()))

    return at


def _local(seconds: int) -> tuple[int, str, int]:
    global _zone
    if isinstance(_zone, str):
        try:
            _zone = _load_zone(_zone)
        except (ImportError, KeyError, ValueError):
            advice = "name a zone such as Europe/Paris, or give a whole rule such as CET-1CEST,M3.5.0,M10.5.0/3"
            raise NotImplementedError(f"TZ={_zone} is not supported; {advice}") from None
    return _zone(seconds) if _zone else (0, "UTC", 0)


def tzset() -> None:
    global _zone
    variables = sys.modules["posix"].environ if "posix" in sys.modules else _process.environment()
    name = variables.get(b"TZ", b"").decode().removeprefix(":")
    _zone = None if name in ("", "UTC", "UTC0", "Etc/UTC") else name


def __getattr__(name: str) -> Any:
    """The zone's constants are those of the winter and the summer of a recent year."""
    if name not in ("timezone", "altzone", "daylight", "tzname"):
        raise AttributeError(f"module 'time' has no attribute {name!r}")
    winter, summer = sorted([_local(1767225600), _local(1782864000)])
    values = {"timezone": -winter[0], "altzone": -summer[0], "daylight": int(winter != summer)}
    return values.get(name, (winter[1], summer[1]))


def _now() -> float:
    return time()


def _whole(seconds: float | None) -> int:
    seconds = _now() if seconds is None else seconds
    if seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    if abs(seconds) > 6e16:
        raise OverflowError("timestamp out of range for platform time_t")
    return int(seconds // 1)


def _struct(seconds: int, offset: int, name: str, dst: int) -> struct_time:
    days, rest = divmod(seconds + offset, 86400)
    ordinal = days + _civil.EPOCH
    year, month, day = _civil.from_ordinal(ordinal)
    clock = rest // 3600, rest // 60 % 60, rest % 60
    return struct_time(
        (year, month, day, *clock, (ordinal - 1) % 7, ordinal - _civil.to_ordinal(year, 1, 0), dst, name, offset)
    )


def gmtime(seconds: float | None = None, /) -> struct_time:
    return _struct(_whole(seconds), 0, "GMT", 0)


def localtime(seconds: float | None = None, /) -> struct_time:
    whole = _whole(seconds)
    return _struct(whole, *_local(whole))


def _fields(t: tuple) -> tuple:
    if not isinstance(t, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(t) != 9:
        raise TypeError("illegal time tuple argument")
    for value in t:
        if not -(2**31) <= (value if type(value) is int else range(value).stop) < 2**31:
            raise OverflowError(f"signed integer is {'less than minimum' if value < 0 else 'greater than maximum'}")
    return t


def _nearest_offset(seconds: int, dst: int) -> int | None:
    """The offset of the nearest summer or standard time. The steps and their limit of seven years are glibc's."""
    for distance in range(601200, 229222800, 601200) if _zone else ():
        for zone in _local(seconds - distance), _local(seconds + distance):
            if zone[2] == dst:
                return zone[0]
    return None


def mktime(t: tuple, /) -> float:
    wall = _civil.seconds_of(_fields(t))
    around = [_local(wall - 86400), _local(wall + 86400)]
    fitting = [zone for zone in around if _local(wall - zone[0]) == zone] or around
    offset, dst = fitting[0][0], int(t[8] > 0)
    if t[8] >= 0 and fitting[0][2] != dst:
        offset = fitting[-1][0] if fitting[-1][2] == dst else _nearest_offset(wall - offset, dst)
    if offset is None:
        offset = fitting[0][0] + (3600 if dst else -3600)
    return float(wall - offset)


def strftime(format: str, t: tuple | None = None, /) -> str:
    t = localtime() if t is None else _fields(t)
    fields = (t[0], t[1] or 1, t[2] or 1, *t[3:6], t[6] % 7, t[7] or 1)
    for value, (title, least, most) in zip(fields[1:], _RANGES):
        if not least <= value <= most:
            raise ValueError(f"{title} out of range")
    if t[6] < -1 and fields[6] != 6:
        raise ValueError("day of week out of range")
    if not 1 <= fields[7] <= 366:
        raise ValueError("day of year out of range")
    zone = {}
    if "z" in format or "Z" in format:
        name, offset = getattr(t, "tm_zone", None), getattr(t, "tm_gmtoff", None) or 0
        zone["z"] = (
            "" if t[8] < 0 else f"{'-' if offset < 0 else '+'}{abs(offset) // 3600:02}{abs(offset) // 60 % 60:02}"
        )
        zone["Z"] = name or ("" if t[8] < 0 else __getattr__("tzname")[t[8] > 0])
    if "s" in format:
        zone["s"] = str(int(mktime((*fields, t[8]))))
    return _civil.strftime(format, fields, zone)


def asctime(t: tuple | None = None, /) -> str:
    return strftime("%c", t)


def ctime(seconds: float | None = None, /) -> str:
    return asctime(localtime(seconds))


def strptime(string: str, format: str = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    import _strptime

    return _strptime._strptime_time(string, format)


tzset()

_unbound.unbind(globals())
