"""The proleptic Gregorian calendar, and strftime in the C locale. Day 1 is 1 January of year 1, a Monday."""

from __future__ import annotations

DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
MONTHS = "January February March April May June July August September October November December".split()
EPOCH = 719163
COMPOSITES = {
    "c": "%a %b %e %H:%M:%S %Y",
    "x": "%m/%d/%y",
    "D": "%m/%d/%y",
    "X": "%H:%M:%S",
    "T": "%H:%M:%S",
    "F": "%Y-%m-%d",
    "R": "%H:%M",
    "r": "%I:%M:%S %p",
}
# The conversions that refuse each modifier. In the C locale it changes none of the others.
UNMODIFIED = {"": "", "E": "aAbBdDeFgGhHIjklmMSUVwW", "O": "aAcDFxXY"}


def is_leap(year: int) -> bool:
    return year % 400 == 0 if year % 100 == 0 else year % 4 == 0


def month_length(year: int, month: int) -> int:
    return 28 + is_leap(year) if month == 2 else 30 + (month + month // 8) % 2


def to_ordinal(year: int, month: int, day: int) -> int:
    # Years begin in March here, which puts the leap day last and makes the months' lengths regular.
    year, month = year + (month - 3) // 12, (month - 3) % 12
    return 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 306


def from_ordinal(ordinal: int) -> tuple[int, int, int]:
    century, days = divmod(4 * (ordinal + 305) + 3, 146097)
    year, days = divmod(days | 3, 1461)
    month, days = divmod(5 * (days // 4) + 2, 153)
    return 100 * century + year + (month >= 10), (month + 2) % 12 + 1, days // 5 + 1


def iso_week(ordinal: int) -> tuple[int, int, int]:
    weekday = (ordinal - 1) % 7
    thursday = ordinal - weekday + 3
    year = from_ordinal(thursday)[0]
    return year, (thursday - to_ordinal(year, 1, 1)) // 7 + 1, weekday + 1


def from_iso_week(year: int, week: int, day: int) -> int:
    fourth = to_ordinal(year, 1, 4)
    return fourth - (fourth - 1) % 7 + 7 * (week - 1) + day - 1


def seconds_of(fields: tuple) -> int:
    return ((to_ordinal(*fields[:3]) - EPOCH) * 24 + fields[3]) * 3600 + fields[4] * 60 + fields[5]


def _conversion(code: str, fields: tuple, extras: dict) -> tuple[int, int] | str | None:
    """A number and its width, or a text."""
    year, month, day, hour, minute, second, weekday, yearday = fields[:8]
    if code in "YmdeHkMSj":
        place = "YmdeHkMSj".index(code)
        return (year, month, day, day, hour, hour, minute, second, yearday)[place], (1, 2, 2, 2, 2, 2, 2, 2, 3)[place]
    if code in COMPOSITES:
        return strftime(COMPOSITES[code], fields, extras)
    iso_year, week, _ = iso_week(to_ordinal(year, month, day))
    numbers = {
        "y": year % 100,
        "I": (hour - 1) % 12 + 1,
        "l": (hour - 1) % 12 + 1,
        "V": week,
        "g": iso_year % 100,
        "U": (yearday + 6 - (weekday + 1) % 7) // 7,
        "W": (yearday + 6 - weekday) // 7,
    }
    if code in numbers:
        return numbers[code], 2
    others = {
        "A": DAYS[weekday],
        "a": DAYS[weekday][:3],
        "B": MONTHS[month - 1],
        "b": MONTHS[month - 1][:3],
        "h": MONTHS[month - 1][:3],
        "p": "PM" if hour >= 12 else "AM",
        "P": "pm" if hour >= 12 else "am",
        "C": (year // 100, 1),
        "G": (iso_year, 1),
        "u": (weekday + 1, 1),
        "w": ((weekday + 1) % 7, 1),
        "n": "\n",
        "t": "\t",
        "%": "%",
    }
    return others.get(code, extras.get(code))


def _styled(value: tuple[int, int] | str, code: str, flags: str, width: int) -> str:
    """Applies glibc's flags: the last of "-", "_" and "0" chooses the padding, and "^" and "#" change the case."""
    padding = flags.replace("^", "").replace("#", "")[-1:]
    if isinstance(value, tuple):
        value, width = str(value[0]), width if padding == "-" else max(width, value[1])
        padding = padding or ("_" if code in "ekl" else "0")
    elif "#" in flags and code in "pZ":
        value = value.lower()
    elif "^" in flags and code != "P" or "#" in flags and code in "aAbBh":
        value = value.upper()
    return value.rjust(width, "0" if padding == "0" else " ")


def strftime(template: str, fields: tuple, extras: dict) -> str:
    """extras has the texts of %s, %z and %Z."""
    parts = []
    while "%" in template:
        plain, _, whole = template.partition("%")
        unflagged = whole.lstrip("-_0^#")
        rest = unflagged.lstrip("0123456789")
        flags, width = whole[: len(whole) - len(unflagged)], int(unflagged[: len(unflagged) - len(rest)] or 0)
        modifier = rest[0] if rest.startswith(("E", "O")) else ""
        code, template = rest[len(modifier) : len(modifier) + 1], rest[len(modifier) + 1 :]
        value = _conversion(code, fields, extras) if code and code not in UNMODIFIED[modifier] else None
        if value is None:
            value, code = "%" + whole[: len(whole) - len(template)], "%"
        parts += plain, _styled(value, code, flags, width)
    return "".join(parts) + template
