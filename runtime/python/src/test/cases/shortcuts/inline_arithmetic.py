"""Operators that the translator writes inline, on each side of every guard."""

import math
from fractions import Fraction

from _outcome import digest, kind, outcome


class Odd(int):
    def __add__(self, other):
        return "add"

    def __rmul__(self, other):
        return "rmul"

    def __lt__(self, other):
        return []


class Real(float):
    def __sub__(self, other):
        return "sub"


SIZES = [0, 1, 2, 7, 2**31, 2**31 + 1, 3037000500, 2**53, 2**53 + 1, 2**61, 2**62 - 1, 2**62, 2**63, 2**64 - 1, 2**130, 2**400 + 1]
INTS = SIZES + [-n for n in SIZES[1:]] + [-(2**62) - 1]
FLOATS = [0.0, -0.0, 0.1, -1.5, 3.0, 2.0**53, 1e308, 5e-324, math.inf, -math.inf, math.nan]
VALUES = INTS + FLOATS + [True, False, Odd(3), Real(2.5), Fraction(1, 3), None]

PAIRS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "//": lambda a, b: a // b,
    "%": lambda a, b: a % b,
    "&": lambda a, b: a & b,
    "|": lambda a, b: a | b,
    "^": lambda a, b: a ^ b,
    "divmod": divmod,
    "there and back": lambda a, b: a + b - b,
    "modular": lambda a, b: (a * b + 12345) % 2147483648,
    "squares": lambda a, b: a * a - b * b + 0.5,
    "rounded twice": lambda a, b: a * 0.1 + b,
    "halves": lambda a, b: (a + b) // 2 + (a - b) / 2,
    "<": lambda a, b: 1 if a < b else 0,
    "<=": lambda a, b: 1 if not a <= b else 0,
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a + 0 != b * 1 else 0,
    ">": lambda a, b: 1 if a * 1.0 > b else 0,
    ">=": lambda a, b: 1 if not a - b >= 0.0 else 0,
    "chain": lambda a, b: 1 if 0 <= a < b else 0,
    "values": lambda a, b: (a < b, a == b, a != b, a >= b),
    "tuples": lambda a, b: (1 if (1, a) < (1, b) else 0, 1 if (a, "x") == (b, "x") else 0, 1 if (a,) >= (b, 0) else 0),
    "extremes": lambda a, b: (min(a, b), max(a, b), min(a, b, 1), max(1.0, a, b, 1)),
}
for name, function in PAIRS.items():
    print(name, digest(kind(function, a, b) for a in VALUES for b in VALUES))

SINGLES = {
    "count": lambda a: (a + 1, a - 1, 1 - a, a + -1),
    "largest": lambda a: (a + 4611686018427387903, a - 4611686018427387904, a * 4611686018427387903),
    "inexact": lambda a: (a * 1.0 + 9007199254740993, 1 if a * 1.0 < 9007199254740993 else 0),
    "zeros": lambda a: (a * -0.0, a + -0.0, 0 * -1 * a, 0 / -1 * a, 0 - a * a),
    "constants": lambda a: (0.1 * 3 * a, 1 / 3 * a, (2 + 3) * a, 7 // 2 + a, 1e308 * 10 * a),
    "floors": lambda a: (a // 8, a % 8, a // 7, a % 7, a // -7, a % -7),
    "by zero": lambda a: a % 0,
    "by nothing": lambda a: a / 0.0,
    "signs": lambda a: (-a, abs(a)),
    "square": lambda a: a**2,
    "long": lambda a: a + a + a + a + a + a + a + a + a + a + a + a + a + a + a - a * (a - a - a - a - a - a - a - a - a - a - a - a - a - a),
}
for name, function in SINGLES.items():
    print(name, digest(kind(function, a) for a in VALUES))

COUNTS = [-1, 0, 1, 30, 61, 62, 63, 64, 200, 500]
print(digest(kind(lambda a, b: (a << b, a >> b, 1 << b), a, b) for a in INTS for b in COUNTS))
print(digest(kind(pow, a, b, c) for a in INTS for b in (0, 1, 65537, -1) for c in (1, 7, -7, 0, 2**62 - 1, 2**64 - 59, 2**89 - 1)))


def in_place(a, b):
    a += b * 2
    a -= 1
    a *= b
    return a


print(digest(kind(in_place, a, b) for a in VALUES for b in VALUES))


def shares(a, b):
    alias = a
    a += b + b
    return alias, a


print(shares([1], [2]), shares((1,), (2,)), shares("a", "b"), shares(1, 2))
print(outcome(in_place, None, 1), outcome(lambda a: a * 2 + "x", 1), outcome(lambda a, b: a // b + 1, 1, 0))


def nans(a):
    first, second = a - a, a - a
    return first is second, [first] == [first], [first] == [second], (first, 1) < (first, 2), len({first, second})


print(nans(math.inf))


def kept(seed):
    """Results a little past 64 bits share no memory."""
    states = []
    for _ in range(5):
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**128
        states.append((seed, seed >> 3, seed << 70, divmod(-seed, 2**65 + 1)))
    return states


print(kept(1))
