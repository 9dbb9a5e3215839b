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
        self._restore(state)
