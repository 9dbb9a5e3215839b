import asyncio
import itertools

closed = []


def rows(tag):
    try:
        yield from range(3)
    finally:
        closed.append(tag)


def report(title):
    print(title, closed)
    closed.clear()


def doubled(source):
    for row in source:
        yield 2 * row


def peek():
    source = rows("local")
    next(source)
    report("still named")


def fail_in_loop():
    for _ in rows("raised"):
        raise KeyError


first = next(rows("next"))
report("next")
any(row == 1 for row in rows("any"))
report("any")
list(itertools.islice(doubled(rows("islice")), 1))
report("islice")
for _ in zip(range(2), rows("zip")):
    pass
report("zip")
for _, row in enumerate(rows("enumerate")):
    break
report("enumerate")
for _ in doubled(rows("inner")):
    break
report("pipeline")
peek()
report("returned")
try:
    fail_in_loop()
except KeyError:
    report("caught above")
try:
    for _ in rows("here"):
        1 / 0
except ZeroDivisionError:
    report("caught here")

named = rows("del")
next(named)
report("before del")
del named
report("del")
named = rows("None")
next(named)
named = None
report("None")
named = rows("rebound")
next(named)
named = 3
report("rebound")
held = [rows("in list")]
next(held[0])
held.pop()
report("pop")
for number in range(40):
    next(rows(number))
report("loop")


async def ticks(tag):
    try:
        yield 1
        yield 2
    finally:
        await asyncio.sleep(0)
        closed.append(tag)


async def main():
    async for _ in ticks("async for"):
        break
    await anext(ticks("anext"))
    report("at once")
    for _ in range(4):
        await asyncio.sleep(0)
    report("soon")


asyncio.run(main())


def noisy(number):
    try:
        yield
    finally:
        print("at exit", number)


kept = [noisy(number) for number in range(20)]
for each in kept:
    next(each)
kept.reverse()
del each
