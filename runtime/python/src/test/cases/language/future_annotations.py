from __future__ import annotations
class Node:
    next: Node|None = None
    table: dict[str,list[ Missing ]]
    def f(self, a: "Node", b: typing.Callable[[int], None]) -> tuple[int, ...]: pass
print(Node.__annotations__, Node.f.__annotations__)
