"""Inline code evaluates in Python's order, survives a yield or a handler, and reports the right line."""

import asyncio
import sys
import traceback

from _outcome import outcome

log = []


class Loud:
    def __init__(self, name):
        self.name = name

    def __add__(self, other):
        log.append(f"{self.name}+")
        return self

    def __mul__(self, other):
        log.append(f"{self.name}*")
        return self

    def __lt__(self, other):
        log.append(f"{self.name}<")
        return True


def note(value):
    log.append("note")
    return value


def order(a, b):
    a * b + note(1)
    a + (b * a + note(2)) * (a + b)
    if a * 2 < b + note(3) < a + note(4):
        a += b * a + note(5)
    return log


print(order(Loud("a"), Loud("b")))


def rebinding(x):
    results = []
    for _ in range(2):
        items, i = [1, 2, 3], 0
        results.append(x + (x := x * 2) + x)
        results.append(x * 2 + (x := 1) * x)
        x += (x := 10)
        items[i] += (i := 2)
        items[(x := 1)] = x + 5
        results.append(items[(items := [7, 8, 9])[0] - 7])
        items[i] = i
        items[(i := 0)] = i
        results.append((x, items, 1 if x < (x := 5) else 0))
    return results


print(rebinding(3))


def through_cells():
    total = 1

    def bump():
        nonlocal total
        total += 100
        return 1

    total += bump() * 2
    return total + bump() + total


print(through_cells())


def unbound(flag):
    if flag:
        late = 1
    return flag // flag + late


print(outcome(unbound, 1), outcome(unbound, 0))


def sums(a):
    items = [0, 0]
    for i in range(2):
        a = a * 2 + (yield a + 1) + a * 3
        items[i + 0] += yield a - 1
        items[(yield i)] = a * a
        print([a + 1, (yield a + 2), a + 3], items)


generator = sums(1)
print([next(generator)] + [generator.send(n % 2) for n in range(7)])


async def later(n):
    await asyncio.sleep(0)
    return n


async def numbers():
    for n in range(3):
        yield n


async def awaits(a):
    for b in [1, 2]:
        a = a * b + await later(a + b) + a * 2 + sum([n * a async for n in numbers()])
    return a


print(asyncio.run(awaits(2)))


def restarts(a):
    for i in range(3):
        for b in [0, 1]:
            try:
                a += a // b + i
            except ZeroDivisionError:
                a -= 1
    try:
        return a * 2 + 1
    finally:
        try:
            a * a // 0
        except ZeroDivisionError:
            pass


print(restarts(5))


def lines(a, b, c, items):
    for _ in range(1):
        total = (
            a + 1,
            b * 2,
            items[c],
        )
        total = (a
                 // b)
        if (a and
                b // c > 0):
            items[a] += 1


for arguments in [(None, 1, 0, [0]), (1, None, 0, [0]), (1, 1, 5, [0]), (1, 0, 0, [0]), (1, 1, 0, [0]), (9, 1, 1, [0, 0])]:
    try:
        lines(*arguments)
    except Exception as error:
        print(repr(error), traceback.extract_tb(sys.exc_info()[2])[-1].lineno - lines.__code__.co_firstlineno)
