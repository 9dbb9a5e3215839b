"""Shapes.

And their sizes.
"""

__version__ = "1.2"
SIDES = {"square": 4}

def area(width: float, height: float = 1.0, *, exact=False) -> float:
    """Gives the area."""

class Shape:
    """Any shape."""
    __slots__ = ()
    corners = 0

    def grow(self, by=2):
        """Makes it larger."""

    @classmethod
    def unit(cls):
        """The smallest."""

    @staticmethod
    def parse(text): pass

    @property
    def name(self):
        """What it is called."""

class Square(Shape):
    __slots__ = ()

    def __init__(self, side):
        """Takes the length of a side."""

    def grow(self, by=3): pass
