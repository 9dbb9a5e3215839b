from dataclasses import KW_ONLY, FrozenInstanceError, InitVar, dataclass, field, make_dataclass
from typing import ClassVar


@dataclass(frozen=True, order=True, slots=True)
class Cell:
    row: int
    column: int = 0


@dataclass
class Base:
    count: ClassVar[int] = 0
    name: str
    scale: InitVar[int] = 1
    _: KW_ONLY
    size: int = 2

    def __post_init__(self, scale):
        self.size *= scale


@dataclass
class Child(Base):
    extra: dict = field(default_factory=dict)


print(sorted({Cell(2), Cell(1, 5), Cell(2, 0)}), Child("c", 3, size=4), Child.__match_args__, make_dataclass("P", ["x", ("y", int, 1)])(0))
try:
    Cell(1).row = 2
except FrozenInstanceError as error:
    print(error)
for body in ({"__annotations__": {"a": list}, "a": []}, {"__annotations__": {"a": int, "b": int}, "a": 1}):
    try:
        dataclass(type("Bad", (), body))
    except (TypeError, ValueError) as error:
        print(error)
