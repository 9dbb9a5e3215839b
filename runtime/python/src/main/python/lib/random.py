"""Pseudo-random numbers. Each method draws as CPython's does, so that a seed gives the same sequence."""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from operator import index

import _digest
import _entropy
from _twister import Twister

__all__ = (
    "Random SystemRandom betavariate choice choices expovariate gammavariate gauss getrandbits getstate "
    "lognormvariate normalvariate paretovariate randbytes randint random randrange sample seed setstate shuffle "
    "triangular uniform weibullvariate"
).split()


def _fresh_seed() -> int:
    return int.from_bytes(_entropy.read(32), "big")


class Random(Twister):
    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._spare_normal = None
        if version != 2:
            raise NotImplementedError("only version 2 of seeding is supported")
        if isinstance(a, str):
            a = a.encode()
        if a is None:
            self._seed_later(_fresh_seed)
        elif isinstance(a, (bytes, bytearray)):
            self._seed(int.from_bytes(a + _digest.new("sha512", a).digest(), "big"))
        elif isinstance(a, (int, float)):
            self._seed(abs(a) if isinstance(a, int) else hash(a) % 2**64)
        else:
            raise TypeError("The only supported seed types are: None,\nint, float, str, bytes, and bytearray.")

    def getstate(self) -> tuple:
        return 3, self._state(), self._spare_normal

    def setstate(self, state: tuple) -> None:
        _, words, self._spare_normal = state
        self._restore(words)

    def __reduce__(self) -> tuple:
        return type(self), (), self.getstate()

    def __setstate__(self, state: tuple) -> None:
        self.setstate(state)

    def randbytes(self, n: int) -> bytes:
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            if index(start) <= 0:
                raise ValueError("empty range for randrange()")
            return self._below(start)
        if step == 0:
            raise ValueError("zero step for randrange()")
        count = -((index(start) - index(stop)) // index(step))
        if count <= 0:
            raise ValueError("empty range for randrange()" + (f" ({start}, {stop}, {count})" if step == 1 else ""))
        return start + step * self._below(count)

    def randint(self, a: int, b: int) -> int:
        if type(a) is int and type(b) is int and a <= b:
            return a + self._below(b - a + 1)
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence) -> Any:
        if len(seq) == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: list) -> None:
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence, k: int, *, counts: Iterable | None = None) -> list:
        if not isinstance(population, Sequence):
            raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            ends = list(accumulate(counts))
            if len(ends) != len(population):
                raise ValueError("The number of counts does not match the population")
            return [population[bisect(ends, place)] for place in self.sample(range(ends[-1]), k)]
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        # Past this size CPython draws again on a repeat, in place of shuffling a copy.
        if size > 21 + (4 ** math.ceil(math.log(3 * k, 4)) if k > 5 else 0):
            places = {}
            while len(places) < k:
                places[self._below(size)] = None
            return [population[place] for place in places]
        left, chosen = list(population), []
        for _ in range(k):
            place = self._below(len(left))
            chosen.append(left[place])
            left[place] = left[-1]
            left.pop()
        return chosen

    def choices(
        self, population: Sequence, weights: Iterable | None = None, *, cum_weights: list | None = None, k: int = 1
    ) -> list:
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[int(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        ends = cum_weights if weights is None else list(accumulate(weights))
        if len(ends) != size:
            raise ValueError("The number of weights does not match the population")
        total = float(ends[-1])
        if not 0 < total < math.inf:
            raise ValueError("Total of weights must be " + ("greater than zero" if total <= 0 else "finite"))
        return [population[bisect(ends, self.random() * total, 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        return a + (b - a) * self.random()

    def _exponential(self) -> float:
        return -math.log(1.0 - self.random())

    def expovariate(self, lambd: float = 1.0) -> float:
        return self._exponential() / lambd

    def paretovariate(self, alpha: float) -> float:
        return (1.0 - self.random()) ** (-1.0 / alpha)

    def weibullvariate(self, alpha: float, beta: float) -> float:
        return alpha * self._exponential() ** (1.0 / beta)

    def lognormvariate(self, mu: float, sigma: float) -> float:
        return math.exp(self.normalvariate(mu, sigma))

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        drawn = self.random()
        if high == low:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if drawn > peak:
            return high + (low - high) * math.sqrt((1.0 - drawn) * (1.0 - peak))
        return low + (high - low) * math.sqrt(drawn * peak)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The Box-Muller transform, which gives two values at a time."""
        normal, self._spare_normal = self._spare_normal, None
        if normal is None:
            angle = self.random() * math.tau
            radius = math.sqrt(2.0 * self._exponential())
            normal, self._spare_normal = math.cos(angle) * radius, math.sin(angle) * radius
        return mu + normal * sigma

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Kinderman and Monahan's ratio of uniforms."""
        while True:
            above, below = self.random() - 0.5, 1.0 - self.random()
            normal = _RATIO_BOUND * above / below
            if normal * normal / 4.0 <= -math.log(below):
                return mu + normal * sigma

    def _gamma_above_one(self, shape: float) -> float:
        """Cheng's rejection method."""
        spread = math.sqrt(2.0 * shape - 1.0)
        while True:
            first = self.random()
            if 1e-7 < first < 0.9999999:
                logit = math.log(first / (1.0 - first)) / spread
                candidate = shape * math.exp(logit)
                bound = shape - math.log(4.0) + (shape + spread) * logit - candidate
                if bound >= math.log(first * first * (1.0 - self.random())):
                    return candidate

    def _gamma_below_one(self, shape: float) -> float:
        """Ahrens and Dieter's algorithm GS."""
        reach = (math.e + shape) / math.e
        while True:
            drawn = reach * self.random()
            candidate = drawn ** (1.0 / shape) if drawn <= 1.0 else -math.log((reach - drawn) / shape)
            if self.random() <= (math.exp(-candidate) if drawn <= 1.0 else candidate ** (shape - 1.0)):
                return candidate

    def gammavariate(self, alpha: float, beta: float) -> float:
        if alpha <= 0 or beta <= 0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1:
            return self._exponential() * beta
        return (self._gamma_above_one(alpha) if alpha > 1 else self._gamma_below_one(alpha)) * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        first = self.gammavariate(alpha, 1.0)
        return first and first / (first + self.gammavariate(beta, 1.0))


class SystemRandom(Random):
    def getrandbits(self, k: int) -> int:
        return int.from_bytes(_entropy.read((k + 7) // 8), "big") >> (-k % 8)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53

    def getstate(self, *args: Any) -> None:
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate

    def _below(self, limit: int) -> int:
        while (drawn := self.getrandbits(limit.bit_length())) >= limit:
            pass
        return drawn


_RATIO_BOUND = 4 * math.exp(-0.5) / math.sqrt(2.0)
_shared = Random()
seed = _shared.seed
getstate = _shared.getstate
setstate = _shared.setstate
random = _shared.random
getrandbits = _shared.getrandbits
randbytes = _shared.randbytes
randrange = _shared.randrange
randint = _shared.randint
choice = _shared.choice
choices = _shared.choices
shuffle = _shared.shuffle
sample = _shared.sample
uniform = _shared.uniform
triangular = _shared.triangular
gauss = _shared.gauss
normalvariate = _shared.normalvariate
lognormvariate = _shared.lognormvariate
expovariate = _shared.expovariate
paretovariate = _shared.paretovariate
weibullvariate = _shared.weibullvariate
gammavariate = _shared.gammavariate
betavariate = _shared.betavariate
