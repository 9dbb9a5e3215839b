"""Calendars, with English names."""

from __future__ import annotations

from datetime import date

import _civil

__all__ = (
    "Calendar FRIDAY IllegalMonthError MONDAY SATURDAY SUNDAY THURSDAY TUESDAY TextCalendar WEDNESDAY calendar "
    "day_abbr day_name firstweekday isleap leapdays month month_abbr month_name monthcalendar monthrange prcal "
    "prmonth setfirstweekday timegm weekday weekheader"
).split()

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)
day_name, month_name = list(_civil.DAYS), ["", *_civil.MONTHS]
day_abbr, month_abbr = [name[:3] for name in day_name], [name[:3] for name in month_name]
mdays = [0] + [_civil.month_length(1, month) for month in range(1, 13)]
isleap, timegm = _civil.is_leap, _civil.seconds_of


class IllegalMonthError(ValueError):
    def __str__(self) -> str:
        return f"bad month number {self.args[0]!r}; must be 1-12"


def leapdays(y1: int, y2: int) -> int:
    return _civil.to_ordinal(y2, 1, 1) - _civil.to_ordinal(y1, 1, 1) - 365 * (y2 - y1)


def weekday(year: int, month: int, day: int) -> int:
    return date(year, month, day).weekday()


def monthrange(year: int, month: int) -> tuple[int, int]:
    if not 1 <= month <= 12:
        raise IllegalMonthError(month)
    return weekday(year, month, 1), _civil.month_length(year, month)


def _rows(items: Iterable, length: int) -> list[list]:
    items = list(items)
    return [items[start : start + length] for start in range(0, len(items), length)]


class Calendar:
    def __init__(self, firstweekday: int = 0) -> None:
        self.firstweekday = firstweekday

    def getfirstweekday(self) -> int:
        return self.firstweekday

    def setfirstweekday(self, firstweekday: int) -> None:
        self.firstweekday = firstweekday

    def iterweekdays(self) -> Iterator[int]:
        return ((self.firstweekday + day) % 7 for day in range(7))

    def itermonthdates(self, year: int, month: int) -> Iterator[date]:
        start, length = monthrange(year, month)
        lead = (start - self.firstweekday) % 7
        first = _civil.to_ordinal(year, month, 1) - lead
        return map(date.fromordinal, range(first, first + (lead + length + 6) // 7 * 7))

    def itermonthdays(self, year: int, month: int) -> Iterator[int]:
        return (day for day, _ in self.itermonthdays2(year, month))

    def itermonthdays2(self, year: int, month: int) -> Iterator[tuple]:
        return ((day.day * (day.month == month), day.weekday()) for day in self.itermonthdates(year, month))

    def itermonthdays3(self, year: int, month: int) -> Iterator[tuple]:
        return (day[:3] for day in self.itermonthdays4(year, month))

    def itermonthdays4(self, year: int, month: int) -> Iterator[tuple]:
        return ((day.year, day.month, day.day, day.weekday()) for day in self.itermonthdates(year, month))

    def monthdatescalendar(self, year: int, month: int) -> list[list]:
        return _rows(self.itermonthdates(year, month), 7)

    def monthdayscalendar(self, year: int, month: int) -> list[list]:
        return _rows(self.itermonthdays(year, month), 7)

    def monthdays2calendar(self, year: int, month: int) -> list[list]:
        return _rows(self.itermonthdays2(year, month), 7)


class TextCalendar(Calendar):
    def formatweekheader(self, width: int) -> str:
        return " ".join(
            (day_name if width >= 9 else day_abbr)[day][:width].center(width) for day in self.iterweekdays()
        )

    def _block(self, year: int, month: int, title: str, width: int) -> list[str]:
        weeks = [
            " ".join(f"{day or '':>2}".center(width) for day in week) for week in self.monthdayscalendar(year, month)
        ]
        return [title.center(7 * width + 6), self.formatweekheader(width), *weeks]

    def formatmonth(self, theyear: int, themonth: int, w: int = 0, l: int = 0) -> str:
        lines = self._block(theyear, themonth, f"{month_name[themonth]} {theyear}", max(w, 2))
        return "".join(line.rstrip() + "\n" * max(l, 1) for line in lines)

    def formatyear(self, theyear: int, w: int = 2, l: int = 1, c: int = 6, m: int = 3) -> str:
        width, gap = max(w, 2), " " * max(c, 2)
        blank = " " * (7 * width + 6)
        lines = [str(theyear).center(len(gap.join([blank] * m)))]
        for months in _rows(range(1, 13), m):
            blocks = [self._block(theyear, month, month_name[month], width) for month in months]
            lines.append("")
            lines += [gap.join((block + [blank] * 2)[row] for block in blocks) for row in range(max(map(len, blocks)))]
        return "".join(line.rstrip() + "\n" * max(l, 1) for line in lines)

    def prmonth(self, *args: int, **kwargs: int) -> None:
        print(self.formatmonth(*args, **kwargs), end="")

    def pryear(self, *args: int, **kwargs: int) -> None:
        print(self.formatyear(*args, **kwargs), end="")


_shared = TextCalendar()
firstweekday, setfirstweekday, monthcalendar = (
    _shared.getfirstweekday,
    _shared.setfirstweekday,
    _shared.monthdayscalendar,
)
weekheader, month, prmonth, calendar, prcal = (
    _shared.formatweekheader,
    _shared.formatmonth,
    _shared.prmonth,
    _shared.formatyear,
    _shared.pryear,
)
