"""Rational numbers."""

from __future__ import annotations

import math
import numbers
import operator

__all__ = ("Fraction").split()

_MODULUS = 2**61 - 1


def _hash_ratio(above: int, below: int) -> int:
    """The hash that every numeric type gives to this value."""
    size = abs(above) * pow(below, -1, _MODULUS) % _MODULUS if below % _MODULUS else hash(math.inf)
    return hash(size if above >= 0 else -size)


def _parse(text: str) -> tuple[int, int]:
    body = text.strip().lower()
    top, slash, bottom = body.partition("/")
    mantissa, marker, exponent = body.partition("e")
    whole, _, fraction = mantissa.partition(".")
    try:
        if len(body.split()) > 1 or bottom.startswith(("+", "-")) or fraction.startswith(("+", "-")):
            raise ValueError(text)
        if slash:
            return int(top), int(bottom)
        shift = (int(exponent) if marker else 0) - len(fraction.replace("_", ""))
        return int(whole + fraction) * 10 ** max(shift, 0), 10 ** max(-shift, 0)
    except ValueError:
        raise ValueError(f"Invalid literal for Fraction: {text!r}") from None


def _made(cls: type, above: int, below: int) -> Fraction:
    if below == 0:
        raise ZeroDivisionError(f"Fraction({above}, 0)")
    common = math.gcd(above, below) if below > 0 else -math.gcd(above, below)
    made = object.__new__(cls)
    made._above, made._below = above // common, below // common
    return made


def _quotient(a: int, b: int, c: int, d: int) -> Fraction:
    return _made(Fraction, a * d if c else (a > 0) - (a < 0), b * c)


def _arithmetic(exact: Callable, inexact: Callable) -> tuple[Callable, Callable]:
    """exact takes a/b and c/d as four ints."""

    def forward(self: Fraction, other: Any) -> Any:
        if isinstance(other, Fraction):
            return exact(self._above, self._below, other._above, other._below)
        if isinstance(other, int):
            return exact(self._above, self._below, other, 1)
        return inexact(float(self), other) if isinstance(other, (float, complex)) else NotImplemented

    def reflected(self: Fraction, other: Any) -> Any:
        if isinstance(other, int):
            return exact(other, 1, self._above, self._below)
        return inexact(other, float(self)) if isinstance(other, (float, complex)) else NotImplemented

    return forward, reflected


def _comparison(relation: Callable) -> Callable:
    def compare(self: Fraction, other: Any) -> bool:
        if not isinstance(other, (Fraction, int, float)):
            return NotImplemented
        if isinstance(other, float) and not math.isfinite(other):
            return relation(0.0, other)
        above, below = other.as_integer_ratio()
        return relation(self._above * below, above * self._below)

    return compare


def _power(a: int, b: int, c: int, d: int) -> Any:
    if d != 1:
        return (a / b) ** (c / d)
    return _made(Fraction, a**c, b**c) if c >= 0 else _made(Fraction, b**-c, a**-c)


class Fraction(numbers.Rational):
    __slots__ = ("_above", "_below")

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Fraction:
        if denominator is not None:
            if type(numerator) is int and type(denominator) is int:
                return _made(cls, numerator, denominator)
            if not isinstance(numerator, (int, Fraction)) or not isinstance(denominator, (int, Fraction)):
                raise TypeError("both arguments should be Rational instances")
            return _made(
                cls, numerator.numerator * denominator.denominator, numerator.denominator * denominator.numerator
            )
        if isinstance(numerator, str):
            return _made(cls, *_parse(numerator))
        if not hasattr(numerator, "as_integer_ratio"):
            raise TypeError("argument should be a string or a Rational instance")
        return _made(cls, *numerator.as_integer_ratio())

    @classmethod
    def from_float(cls, f: float) -> Fraction:
        return cls(*f.as_integer_ratio())

    from_decimal = from_float
    numerator = property(lambda self: self._above)
    denominator = property(lambda self: self._below)
    real = property(lambda self: self)
    imag = 0

    __add__, __radd__ = _arithmetic(lambda a, b, c, d: _made(Fraction, a * d + c * b, b * d), operator.add)
    __sub__, __rsub__ = _arithmetic(lambda a, b, c, d: _made(Fraction, a * d - c * b, b * d), operator.sub)
    __mul__, __rmul__ = _arithmetic(lambda a, b, c, d: _made(Fraction, a * c, b * d), operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(_quotient, operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(lambda a, b, c, d: a * d // (b * c), operator.floordiv)
    __mod__, __rmod__ = _arithmetic(lambda a, b, c, d: _made(Fraction, a * d % (b * c), b * d), operator.mod)
    __divmod__, __rdivmod__ = _arithmetic(
        lambda a, b, c, d: (a * d // (b * c), _made(Fraction, a * d % (b * c), b * d)), divmod
    )
    __pow__, _reflected_power = _arithmetic(_power, operator.pow)
    __eq__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, (operator.eq, operator.lt, operator.le, operator.gt, operator.ge)
    )

    def __rpow__(self, other: Any) -> Any:
        return other**self._above if self._below == 1 and self._above >= 0 else self._reflected_power(other)

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._above, self._below

    def is_integer(self) -> bool:
        return self._below == 1

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._above}, {self._below})"

    def __str__(self) -> str:
        return f"{self._above}/{self._below}".removesuffix("/1")

    def __hash__(self) -> int:
        return _hash_ratio(self._above, self._below)

    def __bool__(self) -> bool:
        return self._above != 0

    def __float__(self) -> float:
        return self._above / self._below

    def __neg__(self) -> Fraction:
        return _made(Fraction, -self._above, self._below)

    def __pos__(self, memo: dict | None = None) -> Fraction:
        return self

    def __abs__(self) -> Fraction:
        return -self if self._above < 0 else self

    def __floor__(self) -> int:
        return self._above // self._below

    def __ceil__(self) -> int:
        return -(-self._above // self._below)

    def __trunc__(self) -> int:
        return self.__ceil__() if self._above < 0 else self.__floor__()

    __int__ = __trunc__
    conjugate = __copy__ = __deepcopy__ = __pos__

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is not None:
            scale = Fraction(10) ** ndigits
            return round(self * scale) / scale
        nearest, rest = divmod(2 * self._above + self._below, 2 * self._below)
        return nearest - (rest == 0 and nearest % 2)

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """The nearer of the last convergent that fits and the best semiconvergent after it."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        older, newer, above, below = (0, 1), (1, 0), self._above, self._below
        while below:
            term = above // below
            fitting = min(term, (max_denominator - older[1]) // newer[1]) if newer[1] else term
            following = older[0] + fitting * newer[0], older[1] + fitting * newer[1]
            if fitting < term:
                return min(Fraction(*newer), Fraction(*following), key=lambda candidate: abs(candidate - self))
            older, newer, above, below = newer, following, below, above % below
        return self
