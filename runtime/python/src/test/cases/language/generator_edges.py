from _show import show

def value():
    return 5
    yield
def leaks():
    yield next(iter([]))
def stubborn():
    try:
        yield
    except GeneratorExit:
        yield
def selfish():
    yield next(me)
me, s = selfish(), stubborn()
next(s)
show(lambda: next(value()), lambda: list(leaks()), s.close, lambda: next(me), lambda: list((lambda: (yield 3))()))
def pairs():
    print([(yield 1), (yield 2)])
g = pairs()
show(lambda: next(g), lambda: g.send("a"), lambda: g.send("b"))
