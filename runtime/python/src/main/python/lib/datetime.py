"""Dates and times. A guest's local time is UTC."""

from __future__ import annotations

from collections import namedtuple
from time import _struct

import _civil
import _isoformat
from _durations import DAY, Ordered, offset_text, span, timedelta, timezone, title_of, tzinfo

__all__ = ("MAXYEAR MINYEAR UTC date datetime time timedelta timezone tzinfo").split()

MINYEAR, MAXYEAR = 1, 9999
UTC = timezone.utc
_LAST_DAY = 3652059
_EPOCH = _civil.EPOCH * DAY
_PRECISIONS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}
_TzInfo = tzinfo


class IsoCalendarDate(namedtuple("IsoCalendarDate", "year week weekday")):
    def __repr__(self) -> str:
        return "datetime." + super().__repr__()


def _now() -> int:
    import _clock

    return _EPOCH + _clock.wall() // 1000


def _checked(value: int, low: int, high: int, complaint: str) -> int:
    if not isinstance(value, int):
        raise TypeError(f"'{type(value).__name__}' object cannot be interpreted as an integer")
    if not low <= value <= high:
        raise ValueError(complaint.format(value))
    return int(value)


def _read(reader: Callable, part: str, whole: str) -> tuple:
    fields = reader(part)
    if fields is None:
        raise ValueError(f"Invalid isoformat string: {whole!r}")
    return fields


def _iso_text(text: Any) -> str:
    if not isinstance(text, str):
        raise TypeError("fromisoformat: argument must be str")
    return text


def _zone(microseconds: int | None) -> timezone | None:
    return None if microseconds is None else timezone(span(microseconds)) if microseconds else UTC


def _read_time(part: str, whole: str) -> tuple:
    *clock, offset = _read(_isoformat.read_time, part, whole)
    return (*clock, _zone(offset))


class _Formatted(Ordered):
    __slots__ = ()

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def _replaced(self, names: str, args: tuple, changes: dict) -> Any:
        fields = {name: getattr(self, name) for name in names.split()}
        fields.update(zip(names.split(), args), **changes)
        fold = fields.pop("fold", 0)
        if len(fields) > len(names.split()) - ("fold" in names):
            raise TypeError(f"{list(fields)[-1]!r} is an invalid keyword argument for replace()")
        return type(self)(*fields.values(), fold=fold) if fold else type(self)(*fields.values())


class date(_Formatted):
    def __new__(cls, year: int, month: int, day: int) -> date:
        self = object.__new__(cls)
        self._year = _checked(year, MINYEAR, MAXYEAR, "year {} is out of range")
        self._month = _checked(month, 1, 12, "month must be in 1..12")
        self._day = _checked(day, 1, _civil.month_length(year, month), "day is out of range for month")
        self._ordinal = _civil.to_ordinal(year, month, day)
        return self

    year = property(lambda self: self._year)
    month = property(lambda self: self._month)
    day = property(lambda self: self._day)

    @classmethod
    def _at(cls, microseconds: int, zone: tzinfo | None = None) -> date:
        return cls(*_civil.from_ordinal(microseconds // DAY))

    @classmethod
    def today(cls) -> date:
        return cls._at(_now())

    @classmethod
    def fromtimestamp(cls, timestamp: float) -> date:
        return cls._at(_EPOCH + int(timestamp // 1) * 10**6)

    @classmethod
    def fromordinal(cls, ordinal: int) -> date:
        return cls._at(ordinal * DAY)

    @classmethod
    def fromisoformat(cls, text: str) -> date:
        return cls(*_read(_isoformat.read_date, _iso_text(text), text))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> date:
        if _civil.iso_week(_civil.from_iso_week(year, week, 1))[0] != year:
            raise ValueError(f"Invalid week: {week}")
        return cls.fromordinal(
            _civil.from_iso_week(year, week, _checked(day, 1, 7, "Invalid day: {} (range is [1, 7])"))
        )

    def toordinal(self) -> int:
        return self._ordinal

    def weekday(self) -> int:
        return (self._ordinal - 1) % 7

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def isocalendar(self) -> IsoCalendarDate:
        return IsoCalendarDate(*_civil.iso_week(self._ordinal))

    def isoformat(self) -> str:
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def timetuple(self) -> tuple:
        return _struct((self._year, self._month, self._day, 0, 0, 0), -1)

    def _extras(self) -> dict:
        return {"f": "000000", "z": "", "Z": ""}

    def strftime(self, format: str) -> str:
        return _civil.strftime(format, self.timetuple(), self._extras())

    def ctime(self) -> str:
        return self.strftime("%c")

    def replace(self, *args: int, **changes: int) -> date:
        return self._replaced("year month day", args, changes)

    def __repr__(self) -> str:
        return f"{title_of(self)}({self._year}, {self._month}, {self._day})"

    def __hash__(self) -> int:
        return hash(self._ordinal)

    def _versus(self, other: Any, ordering: bool) -> int | None:
        return self._ordinal - other._ordinal if isinstance(other, date) and not isinstance(other, datetime) else None

    def _moved(self, microseconds: int, zone: tzinfo | None = None) -> date:
        if not 1 <= microseconds // DAY <= _LAST_DAY:
            raise OverflowError("date value out of range")
        return self._at(microseconds, zone)

    def __add__(self, other: timedelta) -> date:
        return self._moved((self._ordinal + other.days) * DAY) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._moved((self._ordinal - other.days) * DAY)
        days = self._versus(other, True)
        return NotImplemented if days is None else span(days * DAY)


class _Clock(_Formatted):
    """The time of day and the zone, for time and datetime. `_local` counts microseconds on the wall clock."""

    __slots__ = ()

    def _set_clock(
        self, days: int, hour: int, minute: int, second: int, microsecond: int, zone: tzinfo | None, fold: int
    ) -> Any:
        minutes = _checked(hour, 0, 23, "hour must be in 0..23") * 60 + _checked(
            minute, 0, 59, "minute must be in 0..59"
        )
        seconds = minutes * 60 + _checked(second, 0, 59, "second must be in 0..59")
        self._local = (
            days * DAY + seconds * 10**6 + _checked(microsecond, 0, 999999, "microsecond must be in 0..999999")
        )
        if zone is not None and not isinstance(zone, _TzInfo):
            raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{type(zone).__name__}'")
        self._zone, self._fold = zone, _checked(fold, 0, 1, "fold must be either 0 or 1")
        return self

    hour = property(lambda self: self._local // 3_600_000_000 % 24)
    minute = property(lambda self: self._local // 60_000_000 % 60)
    second = property(lambda self: self._local // 10**6 % 60)
    microsecond = property(lambda self: self._local % 10**6)
    tzinfo = property(lambda self: self._zone)
    fold = property(lambda self: self._fold)

    def _ask(self, question: str) -> Any:
        return None if self._zone is None else getattr(self._zone, question)(self if isinstance(self, date) else None)

    def utcoffset(self) -> timedelta | None:
        return self._ask("utcoffset")

    def dst(self) -> timedelta | None:
        return self._ask("dst")

    def tzname(self) -> str | None:
        return self._ask("tzname")

    def _clock(self) -> tuple:
        return self.hour, self.minute, self.second, self.microsecond

    def _extras(self) -> dict:
        return {"f": f"{self.microsecond:06}", "z": offset_text(self.utcoffset(), ""), "Z": self.tzname() or ""}

    def __hash__(self) -> int:
        return hash(self._universal())

    def _universal(self) -> int:
        offset = self.utcoffset()
        return self._local if offset is None else self._local - offset._total

    def _since(self, other: _Clock, verb: str | None) -> int:
        """With no verb, a naive and an aware value merely differ."""
        if self._zone is other._zone:
            return self._local - other._local
        if (self.utcoffset() is None) == (other.utcoffset() is None):
            return self._universal() - other._universal()
        if verb is None:
            return 1
        raise TypeError(
            f"can't {verb} offset-naive and offset-aware {'datetimes' if isinstance(self, date) else 'times'}"
        )

    def _clock_text(self, timespec: str) -> str:
        if timespec == "auto":
            timespec = "microseconds" if self.microsecond else "seconds"
        if timespec not in _PRECISIONS:
            raise ValueError("Unknown timespec value")
        return ("%02d:%02d:%02d.%06d" % self._clock())[: _PRECISIONS[timespec]] + offset_text(self.utcoffset(), ":")

    def _shown(self, *day: int) -> str:
        parts = [str(number) for number in day + self._clock()[: 4 if self.microsecond else 3 if self.second else 2]]
        parts += [f"tzinfo={self._zone!r}"] * (self._zone is not None) + ["fold=1"] * self._fold
        return f"{title_of(self)}({', '.join(parts)})"


class time(_Clock):
    def __new__(
        cls,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: tzinfo | None = None,
        *,
        fold: int = 0,
    ) -> time:
        return object.__new__(cls)._set_clock(0, hour, minute, second, microsecond, tzinfo, fold)

    @classmethod
    def fromisoformat(cls, text: str) -> time:
        return cls(*_read_time(_iso_text(text).removeprefix("T"), text))

    def isoformat(self, timespec: str = "auto") -> str:
        return self._clock_text(timespec)

    def strftime(self, format: str) -> str:
        return _civil.strftime(format, (1900, 1, 1, *self._clock()[:3], 0, 1), self._extras())

    def replace(self, *args: Any, **changes: Any) -> time:
        return self._replaced("hour minute second microsecond tzinfo fold", args, changes)

    def __repr__(self) -> str:
        return self._shown()

    def _versus(self, other: Any, ordering: bool) -> int | None:
        return self._since(other, "compare" if ordering else None) if isinstance(other, time) else None


class datetime(_Clock, date):
    def __new__(
        cls,
        year: int,
        month: int,
        day: int,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: tzinfo | None = None,
        *,
        fold: int = 0,
    ) -> datetime:
        self = date.__new__(cls, year, month, day)
        return self._set_clock(self._ordinal, hour, minute, second, microsecond, tzinfo, fold)

    @classmethod
    def _at(cls, microseconds: int, zone: tzinfo | None = None) -> datetime:
        seconds = microseconds % DAY // 10**6
        return cls(
            *_civil.from_ordinal(microseconds // DAY),
            seconds // 3600,
            seconds // 60 % 60,
            seconds % 60,
            microseconds % 10**6,
            zone,
        )

    @classmethod
    def _from_universal(cls, microseconds: int, zone: tzinfo | None) -> datetime:
        return cls._at(microseconds) if zone is None else zone.fromutc(cls._at(microseconds, zone))

    @classmethod
    def now(cls, tz: tzinfo | None = None) -> datetime:
        return cls._from_universal(_now(), tz)

    @classmethod
    def utcnow(cls) -> datetime:
        return cls.now()

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: tzinfo | None = None) -> datetime:
        return cls._from_universal(_EPOCH + timedelta(0, timestamp)._total, tz)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float) -> datetime:
        return cls.fromtimestamp(timestamp)

    @classmethod
    def combine(cls, date: date, time: time, tzinfo: Any = ...) -> datetime:
        return cls(
            date.year, date.month, date.day, *time._clock(), time.tzinfo if tzinfo is ... else tzinfo, fold=time.fold
        )

    @classmethod
    def fromisoformat(cls, text: str) -> datetime:
        cut = _isoformat.date_length(_iso_text(text))
        return cls(
            *_read(_isoformat.read_date, text[:cut], text), *(_read_time(text[cut + 1 :], text) if text[cut:] else ())
        )

    @classmethod
    def strptime(cls, text: str, format: str, /) -> datetime:
        import _timeparse

        fields, offset, name = _timeparse.parse(text, format)
        return cls(
            *fields, None if offset is None else timezone(span(offset * 10**6), name) if name else _zone(offset * 10**6)
        )

    def date(self) -> date:
        return date(self._year, self._month, self._day)

    def time(self) -> time:
        return time(*self._clock(), fold=self._fold)

    def timetz(self) -> time:
        return time(*self._clock(), self._zone, fold=self._fold)

    def timestamp(self) -> float:
        return (self._universal() - _EPOCH) / 10**6

    def utctimetuple(self) -> tuple:
        return self._at(self._universal()).timetuple()._replace(tm_isdst=0)

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        return date.isoformat(self) + sep + self._clock_text(timespec)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        return self._shown(self._year, self._month, self._day)

    def timetuple(self) -> tuple:
        saving = self.dst()
        return _struct(
            (self._year, self._month, self._day, *self._clock()), -1 if saving is None else int(bool(saving))
        )

    def astimezone(self, tz: tzinfo | None = None) -> datetime:
        return self._from_universal(self._universal(), timezone(span(0), "UTC") if tz is None else tz)

    def replace(self, *args: Any, **changes: Any) -> datetime:
        return self._replaced("year month day hour minute second microsecond tzinfo fold", args, changes)

    def _versus(self, other: Any, ordering: bool) -> int | None:
        if isinstance(other, datetime):
            return self._since(other, "compare" if ordering else None)
        if ordering and isinstance(other, date):
            raise TypeError("can't compare datetime.datetime to datetime.date")
        return None

    def __add__(self, other: timedelta) -> datetime:
        return self._moved(self._local + other._total, self._zone) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, datetime):
            return span(self._since(other, "subtract"))
        return self + -other if isinstance(other, timedelta) else NotImplemented


date.min, date.max, date.resolution = date(1, 1, 1), date(9999, 12, 31), span(DAY)
time.min, time.max, time.resolution = time(), time(23, 59, 59, 999999), span(1)
datetime.min, datetime.max, datetime.resolution = datetime(1, 1, 1), datetime.combine(date.max, time.max), span(1)
