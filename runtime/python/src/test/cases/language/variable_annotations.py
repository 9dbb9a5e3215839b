count: int = 1
names: list[str]
class A:
    x: float = 0.5
    y: int | None
class B(A): pass
print(__annotations__, A.__annotations__, B.__annotations__, hasattr(A, "y"))


class Ordered:
    """Its annotations are made before anything else, even if none is reached."""

    first = 1
    if not first:
        second: int = 2


print(list(vars(Ordered))[:4], vars(Ordered)["__annotations__"])
