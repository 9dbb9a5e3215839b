count: int = 1
names: list[str]
class A:
    x: float = 0.5
    y: int | None
class B(A): pass
print(__annotations__, A.__annotations__, B.__annotations__, hasattr(A, "y"))
