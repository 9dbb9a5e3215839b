"""A cart.

>>> total([1, 2])
3
>>> for price in (1, 2):
...     price * 2
2
4
>>> _ + 1
5
>>> total(None)
Traceback (most recent call last):
    ...
TypeError: 'NoneType' object is not iterable
>>> 1 +
Traceback (most recent call last):
SyntaxError: invalid syntax
"""
import logging
from dataclasses import dataclass, field

log = logging.getLogger(__name__)


def total(prices):
    """
    >>> from fractions import Fraction
    >>> def half(n):
    ...     n
    ...     return Fraction(n, 2)
    ...
    >>> total([half(1), half(2)])
    Fraction(3, 2)
    >>> 'text'
    'text'
    >>> None
    """
    return sum(prices)


@dataclass
class Cart:
    items: list = field(default_factory=list)

    def add(self, price):
        """
        >>> Cart().add(1)
        2
        """
        if price < 0:
            raise ValueError(f"negative price: {price}")
        log.info("added %s", price)
        self.items.append(price)
        return len(self.items)
