import collections, dataclasses, enum
from typing import *

def show(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(repr(e))

age = Annotated[Annotated[int, "a"], "b"]
print(age, age.__origin__, age.__args__, age.__metadata__, get_args(age), get_origin(age) is Annotated, age("3"))
print(Callable[[int], str].__args__, Literal[1, 1, Literal[2]], Literal[1] == Literal[True], Literal[1, 2] == Literal[2, 1])
print({Optional[int]: "found"}[int | None], final(type("X", (), {})).__final__)

class Bits(enum.IntFlag):
    A = 1
    B = 4
class Colour(enum.Enum):
    RED = 1
print(repr(~Bits.A), repr(Bits(-1)), repr(Bits(5) & ~Bits.A), dir(Colour))
for action in (lambda: Optional[int, str], lambda: delattr(Colour, "RED"), lambda: 1 in Bits.A, lambda: enum.StrEnum("S", {"a": 1})):
    show(action)

for slots in (False, True):
    @dataclasses.dataclass(slots=slots)
    class Row:
        x: int
        y: int = dataclasses.field(default=1, init=False)
    print(Row(0), getattr(Row(0), "__dict__", None))
print({"z": 1} | collections.defaultdict(list), collections.OrderedDict().pop("a", default=3))
