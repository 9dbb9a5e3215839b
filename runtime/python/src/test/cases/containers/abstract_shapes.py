import abc
import array
import collections.abc
import numbers
from abc import ABC, abstractmethod


class Shape(ABC):
    @abstractmethod
    def area(self): ...

    @property
    @abstractmethod
    def name(self): ...

    @classmethod
    def make(cls, *args):
        return cls(*args)


class Half(Shape):
    name = "half"


class Square(Half):
    def area(self):
        return 4


@Shape.register
class Blob:
    pass


print(Square.make().area(), isinstance(Blob(), Shape), issubclass(Blob, Half), sorted(Shape.__abstractmethods__))
print([isinstance(value, numbers.Real) for value in (1, 1.5, True, 1j, "1")], isinstance(1j, numbers.Number))
for cls in (Shape, Half):
    try:
        cls()
    except TypeError as error:
        print(error)


class Old(abc.ABC):
    @abc.abstractproperty
    def size(self): ...

    @classmethod
    @property
    def label(cls):
        return cls.__name__.lower()


class StillAbstract(Old):
    pass


class Quacking(Old):
    @classmethod
    def __subclasshook__(cls, other):
        return hasattr(other, "quack") or NotImplemented


print(StillAbstract.__abstractmethods__, type(Old.size).__name__, StillAbstract.label)
print(issubclass(type("Duck", (), {"quack": 1}), Old), issubclass(int, Old))
for sample in (b"x", bytearray(b"x"), memoryview(b"x"), array.array("B", b"x"), "x"):
    if isinstance(sample, collections.abc.Buffer):
        print(bytes(sample.__buffer__(0)), hasattr(sample, "__release_buffer__"))
