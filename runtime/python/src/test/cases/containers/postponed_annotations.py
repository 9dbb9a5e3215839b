from __future__ import annotations

from dataclasses import dataclass, fields
from typing import ClassVar, Optional, get_type_hints


@dataclass
class Tree:
    made: ClassVar[int] = 0
    value: int
    children: dict[str, list[Tree]] | None = None
    parent: Optional[Tree] = None


root = Tree(1)
root.parent = root
print(root, [spec.type for spec in fields(Tree)])
print(get_type_hints(Tree))
