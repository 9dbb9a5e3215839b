from typing import NamedTuple, NewType, NotRequired, Protocol, TypedDict, overload, runtime_checkable


class Employee(NamedTuple):
    """Someone."""

    name: str
    level: int = 1

    def badge(self):
        return f"{self.name}#{self.level}"


class Movie(TypedDict):
    title: str
    year: NotRequired[int]


@runtime_checkable
class Closer(Protocol):
    def close(self) -> None: ...


class Door:
    def close(self):
        pass


class Gate(Closer):
    def __init__(self, width):
        self.width = width


@overload
def double(x: int) -> int: ...
def double(x):
    return x * 2


print(Employee("al"), Employee("bo", 2).badge(), Employee.__annotations__, Employee._field_defaults, NewType("Id", int)(4))
print(Movie(title="Up"), sorted(Movie.__required_keys__), isinstance(Door(), Closer), isinstance(1, Closer), Gate(2).width, double(2))
