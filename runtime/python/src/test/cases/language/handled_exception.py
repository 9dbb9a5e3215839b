import sys
def current(): return repr(sys.exc_info()[1])
def gen():
    try:
        raise KeyError("gen")
    except KeyError:
        yield current()
        yield current()
g = gen()
print(next(g), current())
try:
    raise ValueError(1)
except ValueError:
    try:
        raise TypeError(2)
    except TypeError:
        print(current())
    print(current(), next(g))
print(current())
