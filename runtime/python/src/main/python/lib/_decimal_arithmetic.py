"""The operations of decimal, on tuples of sign, digits, exponent and special name. Each takes the context last."""

from __future__ import annotations

from math import isqrt

import _decimal_context as signals
import _decimal_series as series
from _decimal_context import Context, digit_count, shift_right

NAN = (0, 0, 0, "NaN")
ONE = (0, 1, 0, "")


def infinity(sign: int) -> tuple:
    return sign, 0, 0, "Infinity"


def magnitude(x: tuple) -> int:
    return digit_count(x[1]) + x[2] - 1


def is_zero(x: tuple) -> bool:
    return not x[1] and not x[3]


def negated(x: tuple) -> tuple:
    return (1 - x[0], *x[1:])


def invalid(context: Context, condition: type = signals.InvalidOperation) -> tuple:
    context._report(condition)
    return NAN


def fit(sign: int, digits: int, exponent: int, context: Context) -> tuple:
    """Rounds to the context's precision and range."""
    excess = max(digit_count(digits) - context.prec, context.Etiny() - exponent)
    if excess > 0:
        digits, inexact = shift_right(digits, excess, sign, context.rounding)
        exponent += excess
        if digit_count(digits) > context.prec:
            digits, exponent = digits // 10, exponent + 1
        context._report(*((signals.Inexact, signals.Rounded) if inexact else (signals.Rounded,)))
        if inexact and digit_count(digits) + exponent <= context.Emin:
            context._report(signals.Underflow, signals.Subnormal)
    if digits and digit_count(digits) + exponent - 1 > context.Emax:
        context._report(signals.Overflow, signals.Inexact, signals.Rounded)
        return infinity(sign)
    return sign, digits, exponent, ""


def _trimmed(digits: int, exponent: int, ideal: int) -> tuple[int, int]:
    while exponent < ideal and digits % 10 == 0:
        digits, exponent = digits // 10, exponent + 1
    return digits, exponent


def _settled(sign: int, digits: int, exponent: int, exact: bool, ideal: int, context: Context) -> tuple:
    """An exact result comes as near to the ideal exponent as it can. An inexact one gets a last digit that says so."""
    return fit(sign, *(_trimmed(digits, exponent, ideal) if exact else (10 * digits + 1, exponent - 1)), context)


def _aligned(a: tuple, b: tuple) -> tuple[int, int, int]:
    exponent = min(a[2], b[2])
    return a[1] * 10 ** (a[2] - exponent), b[1] * 10 ** (b[2] - exponent), exponent


def order(a: tuple, b: tuple) -> int:
    """The sign of a - b."""
    left, right = (0 if is_zero(x) else (1 - 2 * x[0]) * (2 if x[3] else 1) for x in (a, b))
    if left == right and abs(left) == 1:
        x, y = (magnitude(a), magnitude(b)) if magnitude(a) != magnitude(b) else _aligned(a, b)[:2]
        return left * ((x > y) - (x < y))
    return (left > right) - (left < right)


def plus(x: tuple, context: Context) -> tuple:
    return x if x[3] else fit(int(x[0] and (x[1] != 0 or context.rounding == signals.ROUND_FLOOR)), x[1], x[2], context)


def add(a: tuple, b: tuple, context: Context) -> tuple:
    if a[3] or b[3]:
        return invalid(context) if a[3] and b[3] and a[0] != b[0] else a if a[3] else b
    x, y, exponent = _aligned(a, b)
    total = (-x if a[0] else x) + (-y if b[0] else y)
    sign = total < 0 if total else a[0] if a[0] == b[0] else context.rounding == signals.ROUND_FLOOR
    return fit(int(sign), abs(total), exponent, context)


def subtract(a: tuple, b: tuple, context: Context) -> tuple:
    return add(a, negated(b), context)


def multiply(a: tuple, b: tuple, context: Context) -> tuple:
    if a[3] or b[3]:
        return invalid(context) if is_zero(a) or is_zero(b) else infinity(a[0] ^ b[0])
    return fit(a[0] ^ b[0], a[1] * b[1], a[2] + b[2], context)


def divide(a: tuple, b: tuple, context: Context) -> tuple:
    sign = a[0] ^ b[0]
    if a[3] or b[3]:
        return (sign, 0, context.Etiny(), "") if not a[3] else invalid(context) if b[3] else infinity(sign)
    if not b[1]:
        if not a[1]:
            return invalid(context, signals.DivisionUndefined)
        context._report(signals.DivisionByZero)
        return infinity(sign)
    shift = max(0, context.prec + 1 + digit_count(b[1]) - digit_count(a[1]))
    digits, rest = divmod(a[1] * 10**shift, b[1])
    return _settled(sign, digits, a[2] - b[2] - shift, rest == 0, a[2] - b[2], context)


def divide_int(a: tuple, b: tuple, context: Context) -> tuple:
    if a[3] or is_zero(b):
        return divide(a, b, context)
    x, y, _ = (0, 1, 0) if b[3] else _aligned(a, b)
    return (
        invalid(context, signals.DivisionImpossible)
        if digit_count(x // y) > context.prec
        else (a[0] ^ b[0], x // y, 0, "")
    )


def remainder(a: tuple, b: tuple, context: Context) -> tuple:
    if a[3] or is_zero(b):
        return invalid(context, signals.DivisionUndefined if is_zero(a) else signals.InvalidOperation)
    if b[3] or divide_int(a, b, context)[3]:
        return a if b[3] else NAN
    x, y, exponent = _aligned(a, b)
    return fit(a[0], x % y, exponent, context)


def rescale(x: tuple, exponent: int, rounding: str) -> tuple[tuple, bool]:
    if exponent <= x[2]:
        return (x[0], x[1] * 10 ** (x[2] - exponent), exponent, ""), False
    digits, inexact = shift_right(x[1], exponent - x[2], x[0], rounding)
    return (x[0], digits, exponent, ""), inexact


def quantize(a: tuple, b: tuple, rounding: str, context: Context) -> tuple:
    if a[3] or b[3]:
        return a if a[3] and b[3] else invalid(context)
    if a[1] and magnitude(a) - b[2] >= context.prec:
        return invalid(context)
    result, inexact = rescale(a, b[2], rounding)
    if digit_count(result[1]) > context.prec:
        return invalid(context)
    context._report(*[signals.Inexact] * inexact, *[signals.Rounded] * (b[2] > a[2]))
    return result


def normalize(x: tuple, context: Context) -> tuple:
    sign, digits, exponent, special = x if x[3] else fit(*x[:3], context)
    return (sign, *_trimmed(digits, exponent, context.Emax), "") if digits else (sign, 0, 0, special)


def _to_even(context: Context) -> Context:
    """Roots and logarithms ignore the context's rounding."""
    twin = context.copy()
    twin.rounding, twin.flags = signals.ROUND_HALF_EVEN, context.flags
    return twin


def sqrt(x: tuple, context: Context) -> tuple:
    if is_zero(x):
        return x[0], 0, x[2] // 2, ""
    if x[0] or x[3]:
        return invalid(context) if x[0] else x
    scaled = x[1] * 10 ** (x[2] % 2 + 2 * (context.prec + 1))
    root = isqrt(scaled)
    return _settled(0, root, x[2] // 2 - context.prec - 1, root * root == scaled, x[2] // 2, _to_even(context))


def _places(x: tuple, context: Context) -> int:
    """Enough that even the logarithm of a number near 1 has digits to spare."""
    return context.prec + digit_count(x[1]) + 25


def _log(x: tuple, places: int) -> int:
    return series.log(x[1], digit_count(x[1]), x[2], places)


def _times(fixed: int, x: tuple) -> int:
    return (1 - 2 * x[0]) * fixed * x[1] * 10 ** max(x[2], 0) // 10 ** max(-x[2], 0)


def ln(x: tuple, context: Context, base: tuple | None = None) -> tuple:
    if is_zero(x) or x[0] or x[3]:
        return infinity(1) if is_zero(x) else invalid(context) if x[0] else x
    digits, exponent = _trimmed(x[1], x[2], magnitude(x))
    if digits == 1 and (base or exponent == 0):
        return fit(int(exponent < 0), abs(exponent), 0, context)
    places = _places(x, context)
    value = _log(x, places) * 10**places // (_log(base, places) if base else 10**places)
    return _settled(int(value < 0), abs(value), -places, False, 0, _to_even(context))


def log10(x: tuple, context: Context) -> tuple:
    return ln(x, context, (0, 10, 0, ""))


def exp(x: tuple, context: Context) -> tuple:
    if x[3] or not x[1]:
        return ONE if not x[3] else (0, 0, 0, "") if x[0] else x
    places = _places(x, context)
    return _settled(0, *series.exp(_times(10**places, x), places), False, 0, _to_even(context))


# An exact power is computed if it has at most this many digits.
_EXACT_DIGITS = 20000


def power(a: tuple, b: tuple, context: Context) -> tuple:
    whole, fractional = rescale(b, 0, signals.ROUND_DOWN)
    sign = a[0] & whole[1] & (not fractional)
    if is_zero(b):
        return invalid(context) if is_zero(a) else ONE
    if a[0] and not is_zero(a) and (fractional or b[3]):
        return invalid(context)
    if a[3] or b[3] or not a[1]:
        size = order((0, *a[1:]), ONE)
        return ONE if size == 0 else infinity(sign) if (size > 0) != b[0] else (sign, 0, 0, "")
    if not fractional and whole[1] * digit_count(a[1]) <= _EXACT_DIGITS:
        exact = (sign, a[1] ** whole[1], a[2] * whole[1], "")
        return divide(ONE, exact, context) if b[0] else fit(*exact[:3], context)
    places = _places(a, context) + max(magnitude(b), 0)
    digits, exponent = series.exp(_times(_log(a, places), b), places)
    # Dropping the guard digits lets a result such as 4 ** 0.5 come out exact.
    noise = digit_count(digits) - context.prec - 15
    return fit(sign, shift_right(digits, noise, 0, signals.ROUND_HALF_EVEN)[0], exponent + noise, context)
