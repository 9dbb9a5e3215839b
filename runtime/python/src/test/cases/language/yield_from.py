def inner():
    try:
        got = yield 1
        yield got
    except KeyError:
        yield "handled"
    return "result"
def outer():
    print((yield from inner()))
    yield from [7, 8]
g = outer()
print(next(g), g.send("s"), list(g))
g = outer()
print(next(g), g.throw(KeyError()), list(g))
def flatten(x):
    if isinstance(x, list):
        for item in x:
            yield from flatten(item)
    else:
        yield x
print(list(flatten([1, [2, [3, [4]]], 5])))
