"""The generator under random.Random."""

from __future__ import annotations

from _twister import Twister


def _fresh_seed() -> int:
    import _entropy

    return int.from_bytes(_entropy.read(32), "big")


class Random(Twister):
    def __init__(self, n: Any = None, /) -> None:
        Random.seed(self, n)

    def seed(self, n: Any = None, /) -> None:
        if n is None:
            self._seed_later(_fresh_seed)
        else:
            self._seed(int.__abs__(n) if isinstance(n, int) else hash(n) % 2**64)

    def getstate(self) -> tuple:
        return self._state()

    def setstate(self, state: tuple, /) -> None:
        if not isinstance(state, tuple):
            raise TypeError("state vector must be a tuple")
        if len(state) != 625:
            raise ValueError("state vector is the wrong size")
        *words, used = state
        for word in words:
            if not isinstance(word, int):
                raise TypeError("an integer is required")
            if word < 0:
                raise OverflowError("can't convert negative value to unsigned int")
            if word >> 64:
                raise OverflowError("Python int too large to convert to C unsigned long")
        if not 0 <= range(used).stop <= len(words):
            raise ValueError("invalid state")
        self._restore([word & 0xFFFFFFFF for word in words], used)
