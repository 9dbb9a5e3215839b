"""Applies the operation on each line of standard input to its operands, and prints the result or the error's class."""

import sys

OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "//": lambda a, b: a // b,
    "%": lambda a, b: a % b,
    "&": lambda a, b: a & b,
    "|": lambda a, b: a | b,
    "^": lambda a, b: a ^ b,
    "<<": lambda a, b: a << b,
    ">>": lambda a, b: a >> b,
    "**": lambda a, b: a ** b,
    "compare": lambda a, b: (a < b, a <= b, a == b, a != b, a > b, a >= b),
    "divmod": divmod,
    "round": round,
    "unary": lambda a: (-a, abs(a), bool(a), a != a or hash(a), int(a), float(a)),
    "format": format,
    "slice": lambda s, a, b, c: (s[a:b], s[a:b:c], list(s)[a:b], tuple(s)[a:b:c], s.encode()[a:b:c], range(len(s))[a:b:c]),
    "find": lambda s, t, a, b: (s.find(t, a, b), s.rfind(t, a, b), s.count(t, a, b), s.endswith(t, a, b)),
}


def operation(function):
    OPERATIONS[function.__name__] = function


@operation
def splice(s, a, b, c):
    shortened, replaced = list(s), list(s)
    del shortened[a:b:c]
    replaced[a:b:c] = "xy"
    return shortened, replaced


@operation
def sets(*numbers):
    first, second = set(numbers[::2]), set(numbers[1::2])
    results = [list(s) for s in (first, first | second, first & second, first - second, first ^ second)]
    for n in numbers[::3]:
        first.discard(n)
    first.update(numbers[1::4])
    return results, list(first)


READERS = {"i": int, "f": float, "s": str, "n": lambda _: None}

for line in sys.stdin:
    name, *fields = line.rstrip("\n").split("\t")
    try:
        print(repr(OPERATIONS[name](*[READERS[field[0]](field[1:]) for field in fields])))
    except Exception as error:
        print(type(error).__name__)
