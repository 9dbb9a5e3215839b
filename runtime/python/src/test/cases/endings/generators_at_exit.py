import atexit


def rows(tag):
    try:
        yield 1
        yield 2
    finally:
        print("closed", tag)


def failing():
    try:
        yield
    finally:
        raise ValueError


for _ in range(20):
    failed = failing()
    next(failed)
    try:
        next(failed)
    except ValueError:
        pass
print(list(rows("read")))
never_started = rows("never started")
kept = rows("kept")
next(kept)
atexit.register(lambda: print("atexit", next(kept)))
print("end")
