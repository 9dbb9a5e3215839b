import sys

from _show import NAME


def outer(a, /, b, *rest, c, **more):
    zeta = alpha = 1
    for item in rest:
        total = [each for each in item]

    def inner():
        return zeta, b, alpha

    return inner


code = outer.__code__
print(code.co_varnames, code.co_cellvars, code.co_nlocals)
inner = outer(1, 2, c=3)
print(inner.__code__.co_freevars, [cell.cell_contents for cell in inner.__closure__])


def frames():
    frame = sys._getframe()
    print(frame.f_lineno, frame is sys._getframe(), frame.f_back.f_lineno)
    return frame


first = frames()
second = frames()
print(first is second, first.f_lineno, first.f_code.co_name, first.f_back is sys._getframe())

name, built = "shared_name", "_".join(["shared", "name"])
print(name is NAME, id(name) == id(NAME), built is name, sys.intern(built) is name, "ab"[:0] is str())

print(hash(""), hash(b""), hash(None), hash((None, 1)), {None, 1, 2, 40}, hash("abc") == hash(b"abc"))
print(len({hash(f"line {number}") for number in range(300_000)}))


def bounded[T: Later, U: (int, Later)](value: T):
    pass


class Later:
    Item = int
    type Items = list[Item]

    def method[V: Item](self):
        pass


T, U = bounded.__type_params__
print(T.__bound__, T.__constraints__, U.__bound__, U.__constraints__)
print(Later.Items.__value__, Later.method.__type_params__[0].__bound__)
print({"json", "sqlite3", "yaml"} - sys.stdlib_module_names, len(sys.stdlib_module_names))
