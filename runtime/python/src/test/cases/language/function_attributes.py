def outer():
    def inner(a: int, *b: str, c: "x" = 1) -> list[int]:
        "Doc."
    return inner
f = outer()
f.calls = 3
print(f.__qualname__, f.__doc__, f.__annotations__, f.__dict__, f.__module__, (lambda: 0).__name__)
def scope(a):
    b = 2
    return locals()
print(scope(1))
