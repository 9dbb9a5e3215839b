import asyncio
import contextlib
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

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


class Table:
    def __iter__(self):
        yield from rows("table")


def first_of(source):
    return next(source)


def first_in(table):
    for row in table:
        return row


def raise_in_comprehension():
    try:
        return [1 / row for row in rows("comprehension")]
    except ZeroDivisionError:
        return len(closed)


# What only a loop or a builtin holds is closed at once, however often.
table, late = Table(), 0
for number in range(20_000):
    counts = (
        (next(rows(1)), len(closed))[1],
        (any(row for row in rows(2)), len(closed))[1],
        (list(itertools.islice(map(str, rows(3)), 1)), len(closed))[1],
        (dict(zip("a", rows(4))), len(closed))[1],
        (next(iter(table)), len(closed))[1],
        (first_in(table), len(closed))[1],
        raise_in_comprehension(),
    )
    late += counts != (1, 2, 3, 4, 5, 6, 7)
    closed.clear()
print("late", late)
for _ in zip(rows("left"), rows("right")):
    break
report("order")
kept = rows("named")
print(next(kept), next(itertools.islice(kept, 1)), next(iter(()), rows("default")).__name__, closed)
kept.close()
closed.clear()

# So is any other, in a loop that drops one only now and then.
for number in range(3000):
    source = rows(number)
    closed_before = len(closed)
    next(source)
    if number % 50 == 49:
        source = 0
        first_of(rows(number))
        late += len(closed) != closed_before + 2
    else:
        source.close()
print("late", late)
closed.clear()


print(1 in rows("in an argument"), closed)
source = rows("old")
next(source)
for number in range(5000):
    number = abs(number)
source = rows("new")
count = len(closed)
report(count)


def fail_with_local():
    source = rows("in traceback")
    next(source)
    raise KeyError


try:
    fail_with_local()
except KeyError as error:
    saved = error
report("traceback kept")
del saved
report("traceback dropped")


@contextlib.contextmanager
def managed():
    try:
        yield
    finally:
        closed.append("manager")


managed().__enter__()
report("entered and dropped")


def in_thread(tag):
    source = rows(tag)
    next(source)
    threading.Event().wait(0.001)
    return next(source)


with ThreadPoolExecutor(2) as pool:
    for number in range(2):
        pool.submit(in_thread, number).result()
        report("pool")
        pool.submit(first_of, rows("argument")).result()
        threading.Event().wait(0.01)
        report("pool")
thread = threading.Thread(target=in_thread, args=("thread",))
thread.start()
thread.join()
report("joined")
own = threading.local()
thread = threading.Thread(target=lambda: next(vars(own).setdefault("source", rows("local"))))
thread.start()
thread.join()
report("ended")

done = []
with ThreadPoolExecutor(1) as pool:
    for _ in pool.map(lambda number: done.append(threading.Event().wait(0.02)), range(100)):
        break
print("cancelled", len(done) < 50)

lock = threading.Lock()


def locked_rows():
    with lock:
        yield from range(3)


# Go code holds this one, where no search can see it.
sources = [enumerate(locked_rows())]
for _ in range(100):
    next(sources[0])
    sources = [enumerate(locked_rows())]
    late += lock.locked()
print("late", late)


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
