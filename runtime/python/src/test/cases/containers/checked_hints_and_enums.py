import enum
from typing import *

def show(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(repr(e))

T, P = TypeVar("T"), ParamSpec("P")
class Box(Generic[T]): ...
@runtime_checkable
class Named(Protocol):
    name: str
@overload
def f(a: int): ...
def f(a): ...
print(Box[int]().__orig_class__, NewType("Id", int), P.args, P.kwargs, len(get_overloads(f)))
for action in (lambda: Box[int, str], lambda: Dict[int], lambda: issubclass(Box, Named)):
    show(action)

for boundary in (enum.KEEP, enum.CONFORM, enum.EJECT):
    class Mode(enum.Flag, boundary=boundary):
        READ = 1
    show(lambda: Mode(5))
class Field(enum.Enum):
    A = 1
    @enum.property
    def label(self):
        return self.name.lower()
print(Field.A.label)
for check in (enum.UNIQUE, enum.CONTINUOUS):
    show(lambda: enum.verify(check)(enum.Enum("E", {"A": 1, "B": 1, "C": 4})))
