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
