"""Loops and subscripts that need no iterator or call, and what makes them need one."""

import builtins

from _outcome import kind, outcome


class Three:
    def __index__(self):
        return 3


class Backwards(list):
    def __iter__(self):
        return reversed(self)

    def __getitem__(self, key):
        return "got"

    def __setitem__(self, key, value):
        print("set", key, value)


def ranges(a, b, c):
    return [i for i in range(a, b, c)]


TOP = 2**62
for bounds in [(0, 3, 1), (3, 0, -2), (3, 3, 1), (3, 0, 1), (0, 3, 0), (True, Three(), True), (0, 1.0, 1), (TOP - 2, TOP + 1, 1)]:
    print(outcome(ranges, *bounds))
print(ranges(-TOP, TOP - 1, TOP - 1), ranges(TOP - 1, -TOP, -TOP), ranges(TOP - 3, TOP - 1, 1))


def counts(n):
    seen = []
    for i in range(n):
        seen.append(i)
        i = n = 100
    else:
        seen.append("else")
    return seen


print(counts(3), counts(-1))
real, builtins.range = range, lambda n: "ab"
print(counts(3))
builtins.range = real
print(outcome(lambda: [a for a, b in range(2)]))


def walks(items, change):
    seen = []
    for item in items:
        seen.append(item)
        change(items)
    return seen


print(walks([1, 2, 3, 4], list.pop), walks([1, 2], list.clear), walks([1], lambda items: len(items) < 9 and items.append(2)))
print([walks(items, len) for items in [(1, 2), (), "ab", {1: 2}, Backwards([1, 2]), range(2)]], outcome(walks, 1, len))


def pairs(items):
    return [(b, a) for a, b in items]


for items in [[(1, 2), [3, 4], "ab", iter((5, 6))], [(1, 2, 3)], [(1,)], [1], {1: 2}.items(), enumerate("ab", TOP - 1)]:
    print(outcome(pairs, items))


def targets(items):
    for items[0], items[1] in [(1, 2), (3, 4)]:
        pass
    for first, *rest in [items, "abc"]:
        print(first, rest, rest is items)
    return items


print(targets([0, 0]))


def subscripts(items, key):
    for _ in range(1):
        before = items[key]
        items[key] = 5
        items[key] += 1
    return before, items


for key in [0, 1, 2, -1, -3, True, 1.0, TOP, slice(1), "a"]:
    print([kind(subscripts, items, key) for items in ([1, 2], (1, 2), {0: 1, 1: 2}, "ab", "é", bytearray(2))])
print(outcome(subscripts, Backwards([1]), 0))

total = 0
for n in range(5):
    total += n * n
    if n == 2:
        globals()["total"] = 0.5
print(total, n)
