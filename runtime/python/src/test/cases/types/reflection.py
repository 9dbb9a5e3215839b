from _show import show

class A:
    "Doc."
    x = 1
a = A()
setattr(a, "y", 2)
print(getattr(a, "z", 0), hasattr(a, "x"), vars(a), [n for n in dir(a) if n[0] != "_"], callable(A), callable(a), A.__doc__, A.__module__)
print(type(1), type(None), type(len).__name__, type(type), isinstance(a, (int, A)), id(a) == id(a), type("B", (A,), {"v": 3})().v)
show(lambda: a.z, lambda: A.z, lambda: None.z, lambda: isinstance(1, 1), lambda: setattr(1, "a", 1))
