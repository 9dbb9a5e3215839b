"""timedelta and the time zones of datetime."""

from __future__ import annotations

DAY = 86_400_000_000


def divide_to_even(a: int, b: int) -> int:
    quotient, rest = divmod(2 * a + b, 2 * b)
    return quotient - (rest == 0 and quotient % 2)


class Ordered:
    """Comparisons from `_versus`, which gives a number with the sign of self - other, or None for a foreign type."""

    __slots__ = ()

    def _related(self, other: Any, low: bool, equal: bool, high: bool) -> bool:
        sign = self._versus(other, low != high)
        return NotImplemented if sign is None else low if sign < 0 else high if sign > 0 else equal

    def __eq__(self, other: object) -> bool:
        return self._related(other, False, True, False)

    def __lt__(self, other: Any) -> bool:
        return self._related(other, True, False, False)

    def __le__(self, other: Any) -> bool:
        return self._related(other, True, True, False)

    def __gt__(self, other: Any) -> bool:
        return self._related(other, False, False, True)

    def __ge__(self, other: Any) -> bool:
        return self._related(other, False, True, True)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: dict) -> Any:
        return self


def title_of(value: Any) -> str:
    return ("datetime." if type(value).__module__ == "datetime" else "") + type(value).__name__


def span(microseconds: int) -> timedelta:
    made = object.__new__(timedelta)
    made._total = _in_range(microseconds)
    return made


def _in_range(microseconds: int) -> int:
    if abs(microseconds // DAY) > 999_999_999:
        raise OverflowError(f"days={microseconds // DAY}; must have magnitude <= 999999999")
    return microseconds


class timedelta(Ordered):
    __module__ = "datetime"
    __slots__ = ("_total",)

    def __new__(
        cls,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> timedelta:
        whole, leftover = 0, 0.0
        for name, amount, unit in (
            ("microseconds", microseconds, 1),
            ("milliseconds", milliseconds, 1000),
            ("seconds", seconds, 10**6),
            ("minutes", minutes, 60 * 10**6),
            ("hours", hours, DAY // 24),
            ("days", days, DAY),
            ("weeks", weeks, 7 * DAY),
        ):
            if isinstance(amount, int):
                whole += amount * unit
            elif isinstance(amount, float):
                part = (amount - int(amount)) * unit
                whole += int(amount) * unit + int(part)
                leftover += part - int(part)
            else:
                raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
        self = object.__new__(cls)
        self._total = _in_range(whole - whole % 2 + round(leftover + whole % 2))
        return self

    days = property(lambda self: self._total // DAY)
    seconds = property(lambda self: self._total % DAY // 10**6)
    microseconds = property(lambda self: self._total % 10**6)

    def total_seconds(self) -> float:
        return self._total / 10**6

    def _versus(self, other: Any, ordering: bool) -> int | None:
        return self._total - other._total if isinstance(other, timedelta) else None

    def __hash__(self) -> int:
        return hash(self._total)

    def __bool__(self) -> bool:
        return self._total != 0

    def __neg__(self) -> timedelta:
        return span(-self._total)

    def __pos__(self) -> timedelta:
        return self

    def __abs__(self) -> timedelta:
        return span(abs(self._total))

    def __add__(self, other: timedelta) -> timedelta:
        return span(self._total + other._total) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other: timedelta) -> timedelta:
        return span(self._total - other._total) if isinstance(other, timedelta) else NotImplemented

    def __mod__(self, other: timedelta) -> timedelta:
        return span(self._total % other._total) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other: timedelta) -> tuple:
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, other: float) -> timedelta:
        if not isinstance(other, (int, float)):
            return NotImplemented
        above, below = other.as_integer_ratio()
        return span(divide_to_even(self._total * above, below))

    __rmul__ = __mul__

    def __truediv__(self, other: Any) -> Any:
        if not isinstance(other, (int, float)):
            return self._total / other._total if isinstance(other, timedelta) else NotImplemented
        above, below = other.as_integer_ratio()
        return span(divide_to_even(self._total * below, above))

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._total // other._total
        return span(self._total // other) if isinstance(other, int) else NotImplemented

    def __repr__(self) -> str:
        parts = [f"{name}={getattr(self, name)}" for name in ("days", "seconds", "microseconds") if getattr(self, name)]
        return f"{title_of(self)}({', '.join(parts) or 0})"

    def __str__(self) -> str:
        days = f"{self.days} day{'s' * (abs(self.days) != 1)}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        return f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}{fraction}"


timedelta.min, timedelta.max, timedelta.resolution = span(-999_999_999 * DAY), span(10**9 * DAY - 1), span(1)


def offset_text(offset: timedelta | None, separator: str) -> str:
    if offset is None:
        return ""
    clock = str(abs(offset)).zfill(15 if offset.microseconds else 8).removesuffix(":00")
    return "+-"[offset._total < 0] + clock.replace(":", separator)


class tzinfo:
    __module__ = "datetime"

    def utcoffset(self, dt: Any) -> timedelta:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: Any) -> timedelta:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, dt: Any) -> str:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def fromutc(self, dt: Any) -> Any:
        standard = dt + (dt.utcoffset() - dt.dst())
        return standard + standard.dst()


class timezone(tzinfo):
    __module__ = "datetime"

    def __init__(self, offset: timedelta, name: str | None = None) -> None:
        if not isinstance(offset, timedelta):
            raise TypeError(f"timezone() argument 1 must be datetime.timedelta, not {type(offset).__name__}")
        if abs(offset._total) >= DAY:
            raise ValueError(
                "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), "
                f"not {offset!r}."
            )
        self._offset, self._name = offset, name

    def utcoffset(self, dt: Any) -> timedelta:
        return self._offset

    def dst(self, dt: Any) -> None:
        return None

    def tzname(self, dt: Any) -> str:
        return str(self)

    def fromutc(self, dt: Any) -> Any:
        return dt + self._offset

    def __eq__(self, other: object) -> bool:
        return self._offset == other._offset if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._offset)

    def __str__(self) -> str:
        return "UTC" + offset_text(self._offset or None, ":") if self._name is None else self._name

    def __repr__(self) -> str:
        if self._name is not None:
            return f"datetime.timezone({self._offset!r}, {self._name!r})"
        return f"datetime.timezone({self._offset!r})" if self._offset else "datetime.timezone.utc"


timezone.utc, timezone.min, timezone.max = (timezone(timedelta(minutes=minutes)) for minutes in (0, -1439, 1439))
