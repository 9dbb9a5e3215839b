def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    return a, b, c, rest, d, e, more
print(f(1, d=4), f(1, 2, 3, 4, 5, d=6, z=7), f(1, c=9, d=0, a=8))
print(f(*[1, 2], *(3,), **{"d": 1}, e=2, **{"q": 3}))
print(f.__defaults__, f.__kwdefaults__, f.__code__.co_argcount, f.__name__)
def grow(x, into=[]):
    into.append(x)
    return into
print(grow(1), grow(2))
