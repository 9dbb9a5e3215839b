"""Logarithms and exponentials in fixed point: an int n stands for n / 10**places."""

from __future__ import annotations

from math import isqrt

_GUARD = 12
_HALVINGS = 16


def _log_near_one(x: int, one: int) -> int:
    """For x from 1 to 10. Square roots bring x close to 1, where the series of atanh is short."""
    for _ in range(_HALVINGS):
        x = isqrt(x * one)
    term = (x - one) * one // (x + one)
    square, total, n = term * term // one, 0, 1
    while term:
        total, term, n = total + term // n, term * square // one, n + 2
    return total << (_HALVINGS + 1)


def log(digits: int, count: int, exponent: int, places: int) -> int:
    """The natural logarithm of digits * 10**exponent, where digits has count digits."""
    one = 10 ** (places + 2 * _GUARD)
    mantissa = _log_near_one(digits * one // 10 ** (count - 1), one)
    return (mantissa + (exponent + count - 1) * _log_near_one(10 * one, one)) // 10 ** (2 * _GUARD)


def exp(x: int, places: int) -> tuple[int, int]:
    """Digits and exponent."""
    one = 10 ** (places + _GUARD)
    tens, rest = divmod(x * 10**_GUARD, log(10, 2, 0, places + _GUARD))
    total, term, n = 0, one, 0
    while term:
        n += 1
        total, term = total + term, term * rest // (n * one)
    return total, tens - places - _GUARD
