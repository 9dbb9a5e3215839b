from _show import show

def average():
    total = count = 0
    try:
        while True:
            total += yield (total / count if count else None)
            count += 1
    except ValueError:
        yield "thrown"
    finally:
        print("closed")
g = average()
show(lambda: g.send(1), lambda: next(g), lambda: g.send(2), lambda: g.send(4), lambda: g.throw(ValueError), g.close, lambda: next(g))
