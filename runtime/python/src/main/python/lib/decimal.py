"""Decimal floating point."""

from __future__ import annotations

import numbers
from collections import namedtuple
from math import gcd

import _decimal_arithmetic as arithmetic
import _decimal_text
from _decimal_context import (
    MAX_EMAX,
    MAX_PREC,
    MIN_EMIN,
    ROUND_05UP,
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_DOWN,
    ROUND_HALF_EVEN,
    ROUND_HALF_UP,
    ROUND_UP,
    BasicContext,
    Clamped,
    Context,
    ConversionSyntax,
    DecimalException,
    DefaultContext,
    DivisionByZero,
    DivisionImpossible,
    DivisionUndefined,
    ExtendedContext,
    FloatOperation,
    Inexact,
    InvalidOperation,
    Overflow,
    Rounded,
    Subnormal,
    Underflow,
    getcontext,
    localcontext,
    setcontext,
)

__all__ = (
    "BasicContext Clamped Context ConversionSyntax Decimal DecimalException DecimalTuple DefaultContext "
    "DivisionByZero DivisionImpossible DivisionUndefined ExtendedContext FloatOperation Inexact InvalidOperation "
    "MAX_EMAX MAX_PREC MIN_EMIN Overflow ROUND_05UP ROUND_CEILING ROUND_DOWN ROUND_FLOOR ROUND_HALF_DOWN "
    "ROUND_HALF_EVEN ROUND_HALF_UP ROUND_UP Rounded Subnormal Underflow getcontext localcontext setcontext"
).split()

DecimalTuple = namedtuple("DecimalTuple", "sign digits exponent")


def _wrap(number: tuple) -> Decimal:
    made = object.__new__(Decimal)
    made._number = number
    return made


def _operand(value: Any) -> tuple:
    if isinstance(value, Decimal):
        return value._number
    if not isinstance(value, int):
        raise TypeError(f"conversion from {type(value).__name__} to Decimal is not supported")
    return int(value < 0), abs(value), 0, ""


def _from_float(value: float) -> tuple:
    if value - value != 0 or not value:
        return _decimal_text.parse(repr(value).removesuffix(".0"))
    above, below = value.as_integer_ratio()
    places = below.bit_length() - 1
    return int(above < 0), abs(above) * 5**places, -places, ""


def _unary(operation: Callable) -> Callable:
    def method(self: Decimal, context: Context | None = None) -> Decimal:
        return self if self.is_nan() else _wrap(operation(self._number, context or getcontext()))

    return method


def _binary(operation: Callable) -> tuple[Callable, Callable]:
    def forward(self: Decimal, other: Any, context: Context | None = None) -> Decimal:
        if not isinstance(other, (Decimal, int)):
            return NotImplemented
        a, b = self._number, _operand(other)
        return _wrap(a if a[3] == "NaN" else b if b[3] == "NaN" else operation(a, b, context or getcontext()))

    return forward, lambda self, other: forward(Decimal(other), self) if isinstance(other, int) else NotImplemented


def _total_order(a: tuple, b: tuple) -> int:
    """Orders even equal numbers, by sign and then exponent. A NaN lies beyond the infinity of its sign."""
    if a[0] != b[0]:
        return b[0] - a[0]
    if "NaN" in (a[3], b[3]):
        return (1 - 2 * a[0]) * ((a[3] == "NaN") - (b[3] == "NaN"))
    return arithmetic.order(a, b) or (1 - 2 * a[0]) * ((a[2] > b[2]) - (a[2] < b[2]))


def _extreme(direction: int) -> Callable:
    def choose(self: Decimal, other: Any, context: Context | None = None) -> Decimal:
        a, b = self._number, _operand(other)
        best = a if b[3] == "NaN" or (a[3] != "NaN" and _total_order(a, b) != -direction) else b
        return _wrap(best if best[3] else arithmetic.fit(*best[:3], context or getcontext()))

    return choose


def _comparison(*accepted: int) -> Callable:
    def compare(self: Decimal, other: Any) -> bool:
        a = self._number
        if isinstance(other, (Decimal, int, float)):
            b = _from_float(other) if isinstance(other, float) else _operand(other)
        elif isinstance(other, numbers.Rational):
            a, b = (a[0], a[1] * other.denominator, *a[2:]), _operand(other.numerator)
        else:
            return NotImplemented
        if a[3] == "NaN" or b[3] == "NaN":
            if accepted != (0,):
                arithmetic.invalid(getcontext())
            return False
        return arithmetic.order(a, b) in accepted

    return compare


class Decimal:
    __slots__ = ("_number",)

    def __new__(cls, value: Any = "0", context: Context | None = None) -> Decimal:
        self = object.__new__(cls)
        if isinstance(value, str):
            self._number = _decimal_text.parse(value) or arithmetic.invalid(context or getcontext(), ConversionSyntax)
        elif isinstance(value, float):
            (context or getcontext())._report(FloatOperation)
            self._number = _from_float(value)
        elif isinstance(value, (tuple, list)):
            sign, digits, exponent = value
            text = {"F": "inf", "n": "nan"}.get(exponent) or f"0{''.join(map(str, digits))}e{exponent}"
            self._number = _decimal_text.parse("+-"[sign] + text)
        else:
            self._number = _operand(value)
        return self

    @classmethod
    def from_float(cls, f: float) -> Decimal:
        return cls(_wrap(_from_float(f)) if isinstance(f, float) else f)

    __add__, __radd__ = _binary(arithmetic.add)
    __sub__, __rsub__ = _binary(arithmetic.subtract)
    __mul__, __rmul__ = _binary(arithmetic.multiply)
    __truediv__, __rtruediv__ = _binary(arithmetic.divide)
    __floordiv__, __rfloordiv__ = _binary(arithmetic.divide_int)
    __mod__, __rmod__ = _binary(arithmetic.remainder)
    __pow__, __rpow__ = _binary(arithmetic.power)
    compare = _binary(lambda a, b, context: _operand(arithmetic.order(a, b)))[0]
    scaleb = _binary(lambda a, b, context: arithmetic.multiply(a, (0, 1, int(_wrap(b)), ""), context))[0]
    max, min = _extreme(1), _extreme(-1)
    __eq__, __lt__, __le__, __gt__, __ge__ = (
        _comparison(0),
        _comparison(-1),
        _comparison(-1, 0),
        _comparison(1),
        _comparison(0, 1),
    )
    __pos__, normalize, sqrt = _unary(arithmetic.plus), _unary(arithmetic.normalize), _unary(arithmetic.sqrt)
    ln, log10, exp = _unary(arithmetic.ln), _unary(arithmetic.log10), _unary(arithmetic.exp)
    __neg__ = _unary(lambda x, context: arithmetic.plus(arithmetic.negated(x), context))
    __abs__ = _unary(lambda x, context: arithmetic.plus((0, *x[1:]), context))

    def compare_total(self, other: Any) -> Decimal:
        return Decimal(_total_order(self._number, _operand(other)))

    def fma(self, other: Any, third: Any, context: Context | None = None) -> Decimal:
        context = context or getcontext()
        exact = context.copy()
        exact.prec = len(self.as_tuple().digits) + len(Decimal(other).as_tuple().digits) + 1
        return context.add(exact.multiply(self, _wrap(_operand(other))), _wrap(_operand(third)))

    def __divmod__(self, other: Any) -> tuple:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple:
        return other // self, other % self

    def quantize(self, exp: Any, rounding: str | None = None, context: Context | None = None) -> Decimal:
        context = context or getcontext()
        return (
            self
            if self.is_nan()
            else _wrap(arithmetic.quantize(self._number, _operand(exp), rounding or context.rounding, context))
        )

    def to_integral_value(self, rounding: str | None = None, context: Context | None = None) -> Decimal:
        return (
            self
            if self._number[2] >= 0
            else _wrap(arithmetic.rescale(self._number, 0, rounding or (context or getcontext()).rounding)[0])
        )

    to_integral = to_integral_exact = to_integral_value

    def _require_finite(self, target: str) -> None:
        if not self.is_finite():
            raise (ValueError if self.is_nan() else OverflowError)(f"cannot convert {self._number[3]} to {target}")

    def _whole(self, rounding: str) -> int:
        self._require_finite("integer")
        return (1 - 2 * self._number[0]) * arithmetic.rescale(self._number, 0, rounding)[0][1]

    def as_integer_ratio(self) -> tuple[int, int]:
        self._require_finite("integer ratio")
        sign, digits, exponent, _ = self._number
        above, below = (1 - 2 * sign) * digits * 10 ** max(exponent, 0), 10 ** max(-exponent, 0)
        common = gcd(above, below)
        return above // common, below // common

    def as_tuple(self) -> DecimalTuple:
        sign, digits, exponent, special = self._number
        if special:
            return DecimalTuple(sign, (), "n") if self.is_nan() else DecimalTuple(sign, (0,), "F")
        return DecimalTuple(sign, tuple(map(int, _decimal_text.digits_text(digits))), exponent)

    def _text(self, engineering: bool) -> str:
        sign, digits, exponent, special = self._number
        return "-" * sign + (special or _decimal_text.general(digits, exponent, engineering))

    def __str__(self) -> str:
        return self._text(False)

    def to_eng_string(self) -> str:
        return self._text(True)

    def __repr__(self) -> str:
        return f"Decimal('{self}')"

    def __format__(self, spec: str) -> str:
        return _decimal_text.formatted(self._number, spec, getcontext().rounding)

    def __int__(self) -> int:
        return self._whole(ROUND_DOWN)

    def __floor__(self) -> int:
        return self._whole(ROUND_FLOOR)

    def __ceil__(self) -> int:
        return self._whole(ROUND_CEILING)

    def __round__(self, ndigits: int | None = None) -> Any:
        return self._whole(ROUND_HALF_EVEN) if ndigits is None else self.quantize(_wrap((0, 1, -ndigits, "")))

    def __float__(self) -> float:
        return float(str(self))

    def __bool__(self) -> bool:
        return not self.is_zero()

    def __hash__(self) -> int:
        sign, digits, exponent, special = self._number
        return hash(float(self) if special else (1 - 2 * sign) * digits * pow(10, exponent, 2**61 - 1))

    def conjugate(self, memo: dict | None = None) -> Decimal:
        return self

    __trunc__, __copy__, __deepcopy__, real = __int__, conjugate, conjugate, property(conjugate)

    def adjusted(self) -> int:
        return arithmetic.magnitude(self._number)

    def is_zero(self) -> bool:
        return arithmetic.is_zero(self._number)

    def is_signed(self) -> bool:
        return self._number[0] == 1

    def is_finite(self) -> bool:
        return not self._number[3]

    def is_infinite(self) -> bool:
        return self._number[3] == "Infinity"

    def is_nan(self) -> bool:
        return self._number[3] == "NaN"

    def copy_abs(self) -> Decimal:
        return _wrap((0, *self._number[1:]))

    def copy_negate(self) -> Decimal:
        return _wrap(arithmetic.negated(self._number))

    def copy_sign(self, other: Any) -> Decimal:
        return _wrap((_operand(other)[0], *self._number[1:]))

    def same_quantum(self, other: Any) -> bool:
        return self._number[2:] == _operand(other)[2:]


numbers.Number.register(Decimal)


def _in_context(method: Callable) -> Callable:
    return lambda context, first, *others: method(Decimal(first), *others, context=context)


for _name, _method in {
    "add": "__add__",
    "subtract": "__sub__",
    "multiply": "__mul__",
    "divide": "__truediv__",
    "divide_int": "__floordiv__",
    "remainder": "__mod__",
    "power": "__pow__",
    "plus": "__pos__",
    "minus": "__neg__",
    "abs": "__abs__",
    "create_decimal": "__pos__",
    "create_decimal_from_float": "__pos__",
}.items():
    setattr(Context, _name, _in_context(getattr(Decimal, _method)))
for _name in "fma sqrt ln log10 exp quantize normalize compare max min scaleb to_integral_value".split():
    setattr(Context, _name, _in_context(getattr(Decimal, _name)))
