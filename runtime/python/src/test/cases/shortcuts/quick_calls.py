"""Calls, attributes and containers that remember what they met, each used again after that has changed."""

import math
import sys
import traceback
import types
from collections import Counter, defaultdict, namedtuple
from functools import partial
from operator import itemgetter

from _outcome import kind, outcome


def twice(function, *args):
    first, second = kind(function, *args), kind(function, *args)
    return first if first == second else (first, second)


def defaults(a, b=2, c=3, d=4, e=5, f=6, g=7, h=8):
    return a, b, c, d, e, f, g, h


class Point:
    def __init__(self, x=0, y=0):
        self.x = x
        self.y = y

    def moved(self, a, b=1, c=2, d=3):
        return self.x, a, b, c, d

    def __add__(self, other):
        return NotImplemented if other.x else "sum"

    def __radd__(self, other):
        return "reflected"


class Child(Point):
    def __radd__(self, other):
        return "child first"

    def moved(self, a):
        return "child", super().moved(a)

    @classmethod
    def unbound(cls):
        return super().moved(Point(4), 5)


for count in range(10):
    print(twice(defaults, *range(count)), twice(Point(9).moved, *range(count)), twice(lambda *a: vars(Point(*a)), *range(count)))
Point.moved.__defaults__ = (0, 1, 2, 3, 4, 5)
print(Point().moved(), Child().moved(7), Child.unbound())
print(outcome(lambda: Point() + Point(1)), Point() + Point(), Point() + Child(), Child() + Point(1))


def read(points):
    return [p.x for p in points]


def write(points):
    for p in points:
        p.x = 1
        p.z = 2
    return [sorted(vars(p).items()) for p in points]


points = [Point(1), Point(2), Child(3), Point(4)]
print(read(points))
del points[1].x
print(outcome(read, points), write([Point(), Point(), Child(), points[1], Point()]))
Point.x = property(lambda self: "property", lambda self, value: print("setter", value))
print(read(points), write([Point()]))
del Point.x
Point.__setattr__ = lambda self, name, value: print("hook", name)
Point()
del Point.__setattr__
Point.__init__ = lambda self: 1
print(outcome(Point), outcome(Point))
Point.__new__ = lambda cls: "new"
print(Point())


def constant():
    return math.tau, math.floor(1.5)


print(constant())
math.tau, math.floor = 6, str
print(constant())
del math.tau
print(outcome(constant))
modules = [types.ModuleType(name) for name in "ab"]
modules[0].x, modules[1].__getattr__ = 1, str.upper
print(read(modules + modules))


class Plain:
    pass


plain = Plain()
print(isinstance(plain, int), isinstance(plain, int))


class Poser(Plain):
    __class__ = int


plain.__class__ = Poser
print(isinstance(plain, int), isinstance(plain, (str, Plain)))


class Doubling(dict):
    def __getitem__(self, key):
        return 2 * super().__getitem__(key)

    def __setitem__(self, key, value):
        super().__setitem__(key, value + 1)

    def __contains__(self, key):
        return True


class Aliased(dict):
    __getitem__ = dict.get


class Borrower:
    append, get, size = list.append, dict.get, len


class Stack(list):
    pass


for table in [Counter(), defaultdict(int), Doubling(a=1), Aliased(), {}]:
    print(outcome(lambda: table["a"]), "b" in table, table.get("a"), table.get("c", 0), kind(table.get), kind(table.get, []))
    table["b"] = 1
    print(dict(table))
stack = Stack()
print(stack.append(1), stack, kind(stack.append), kind(lambda: [].append(1, 2)), kind(lambda: list.append((), 1)))
print(kind(lambda: Borrower().append(1)), kind(lambda: Borrower().get(1)), Borrower().size("ab"))
for function in [len, abs, min, max, isinstance, next, list, tuple, str, int, range, type]:
    print([twice(function, *args).split(" at ")[0] for args in [(), ("12",), (-3,), (1, 2), ([], int), (1, 2, 3, 4, 5, 6, 7, 8)]])
print(min(1, 1.0, True), max(1.0, 1), max("a", "b", "ab"), min((1, "b"), (1, "a")), outcome(min, 1, "a"))


class Countdown:
    def __init__(self, n):
        print("init", n)

    def __reversed__(self):
        return self


reversed(Countdown(1))

Record = namedtuple("Record", "a b", defaults=[2])


class Named(Record):
    def __getitem__(self, key):
        return "overridden"


print(Record(1), Named(b=1, a=0), Named(5).a, Record._make("xy").b, kind(Record), kind(Record.__new__, int, 1, 2))
print(kind(Record.b.__get__, ()), kind(Record.b.__get__, 1), kind(setattr, Record(1), "a", 1))
print([(1,) * a + (2,) * b for a in range(4) for b in range(4)])
keys = {(1, 2): "ints", (1, (2, "a")): "nested", (-1, 2**61): "wide", "a": "text"}
print([keys.get(key) for key in [(1.0, 2), (True, 2), (1, (2, "a")), (-1, 2**61), (-2, 2**61), (1, 2, 3), "a", ("a",)]])
print(hash((-1, 2**61 - 1, 2**61, 5)), dict(zip("ab", "cd")), dict(p for p in ["ab"]), outcome(dict, ["abc"]))


def inner():
    yield 1
    raise KeyError("inner")


def middle():
    yield from inner()


def catches():
    try:
        yield from middle()
    except KeyError:
        yield "caught"
    yield from middle()


generator = catches()
print(next(generator), next(generator), next(generator))
try:
    next(generator)
except KeyError:
    print([frame.name for frame in traceback.extract_tb(sys.exc_info()[2])], generator.gi_yieldfrom, kind(next, generator))


def takes(*args, **kwargs):
    kwargs["seen"] = True
    return args, kwargs


def spreads(items, options):
    return takes(*items, **options)


options, items = {"a": 1}, [1, 2]
print(spreads(items, options), options, spreads((1,), Doubling(b=1)), spreads("ab", types.MappingProxyType(options)))
print(kind(spreads, 1, {}), kind(spreads, (), 1), kind(spreads, (), {1: 2}))
print(dict(**options) is options, partial(takes, 1)(2, b=3), partial(takes, 1, b=2)(b=3), partial(takes, a=1)())


class Caller:
    def __call__(self, a, b=2):
        return a, b


class Endless:
    pass


caller = Caller()
Endless.__call__ = Endless()
print(twice(caller, 1), twice(caller), twice(itemgetter(1), "ab"), twice(Endless()), twice(Plain()), twice(types.MethodType(len, "abc")))
Caller.__call__ = staticmethod(takes)
print(caller(1), [twice(math.gcd, *[12, 18, 27, 6, 9, 3, 3, 3][:n]) for n in range(9)], twice("{}{}{}".format, 1, 2, 3))
print(twice(types.MethodType(min, 1), 2, 3), twice(types.MethodType(abs, -1)), twice(types.MethodType(len, "a"), "b"))


class Reversed(Record):
    def __iter__(self):
        return iter((self.b, self.a))


for a, b in [Record(1), Reversed(1)]:
    print(a, b)


class Logged(Counter):
    def __setitem__(self, key, value):
        super().__setitem__(key, value * 2)


counts = Counter({"a": 0.5, "b": 2**62 - 1, "c": True})
counts.update("abcdd")
print(counts, Logged("aab"), kind(Counter, [[]]))
