"""Descriptive statistics. Sums are exact, and a result is rounded once."""

from __future__ import annotations

import math
from collections import Counter, namedtuple
from fractions import Fraction

__all__ = (
    "NormalDist StatisticsError correlation covariance fmean geometric_mean harmonic_mean linear_regression mean "
    "median median_grouped median_high median_low mode multimode pstdev pvariance quantiles stdev variance"
).split()

LinearRegression = namedtuple("LinearRegression", "slope intercept")


class StatisticsError(ValueError):
    pass


def _at_least(count: int, data: Iterable, complaint: str) -> list:
    values = list(data)
    if len(values) < count:
        raise StatisticsError(complaint)
    return values


def _exact(values: list) -> tuple[list[int], int, type] | None:
    """The values as numerators over one denominator, and the type for results. None if a value is not finite."""
    kinds = {type(value) for value in values} - {int, bool}
    for value in values:
        if not hasattr(value, "as_integer_ratio"):
            raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator")
        if value - value != 0:
            return None
    ratios = [value.as_integer_ratio() for value in values]
    common = math.lcm(*{below for _, below in ratios})
    return (
        [above * (common // below) for above, below in ratios],
        common,
        float if float in kinds else next(iter(kinds), int),
    )


def _convert(value: Fraction, kind: type) -> Any:
    if issubclass(kind, (int, float)):
        return int(value) if issubclass(kind, int) and value.denominator == 1 else float(value)
    return kind(value.numerator) / value.denominator


def mean(data: Iterable) -> Any:
    values = _at_least(1, data, "mean requires at least one data point")
    exact = _exact(values)
    return sum(values) if exact is None else _convert(Fraction(sum(exact[0]), exact[1] * len(values)), exact[2])


def fmean(data: Iterable, weights: Iterable | None = None) -> float:
    values = _at_least(1, data, "fmean requires at least one data point")
    weights = [1] * len(values) if weights is None else list(weights)
    if len(weights) != len(values):
        raise StatisticsError("data and weights must be the same length")
    if not math.fsum(weights):
        raise StatisticsError("sum of weights must be non-zero")
    return math.fsum(value * weight for value, weight in zip(values, weights)) / math.fsum(weights)


def geometric_mean(data: Iterable) -> float:
    values = list(data)
    if not values or min(values) <= 0:
        raise StatisticsError("geometric mean requires a non-empty dataset containing positive numbers")
    return math.exp(fmean(map(math.log, values)))


def harmonic_mean(data: Iterable, weights: Iterable | None = None) -> Any:
    values = _at_least(1, data, "harmonic_mean requires at least one data point")
    if min(values) < 0:
        raise StatisticsError("harmonic mean does not support negative values")
    if min(values) == 0 or len(values) == 1:
        return values[0] if len(values) == 1 else 0
    weights = [1] * len(values) if weights is None else list(weights)
    tops, common, kind = _exact([weight / value for weight, value in zip(weights, values, strict=True)])
    return _convert(sum(map(Fraction, weights)) * common / sum(tops), kind)


def _ordered(data: Iterable) -> list:
    return sorted(_at_least(1, data, "no median for empty data"))


def _middles(data: Iterable) -> tuple[Any, Any, int]:
    values = _ordered(data)
    return values[(len(values) - 1) // 2], values[len(values) // 2], len(values) % 2


def median_low(data: Iterable) -> Any:
    return _middles(data)[0]


def median_high(data: Iterable) -> Any:
    return _middles(data)[1]


def median(data: Iterable) -> Any:
    low, high, odd = _middles(data)
    return low if odd else (low + high) / 2


def median_grouped(data: Iterable, interval: float = 1.0) -> float:
    values = _ordered(data)
    middle = values[len(values) // 2]
    return float(middle) - interval / 2 + interval * (len(values) / 2 - values.index(middle)) / values.count(middle)


def mode(data: Iterable) -> Any:
    return multimode(_at_least(1, data, "no mode for empty data"))[0]


def multimode(data: Iterable) -> list:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [value for value in counts if counts[value] == most]


def quantiles(data: Iterable, *, n: int = 4, method: str = "exclusive") -> list:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values, cuts = sorted(_at_least(2, data, "must have at least two data points")), []
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    for cut in range(1, n):
        place = cut * (len(values) - 1) if method == "inclusive" else cut * (len(values) + 1) - n
        below = min(max(place // n, 0), len(values) - 2)
        past = place - below * n
        cuts.append((values[below] * (n - past) + values[below + 1] * past) / n)
    return cuts


def _spread(data: Iterable, centre: Any, lost: int, name: str, root: bool) -> Any:
    values = _at_least(lost + 1, data, f"{name} requires at least {'two data points' if lost else 'one data point'}")
    exact = _exact(values if centre is None else [(value - centre) * (value - centre) for value in values])
    if exact is None:
        return math.nan
    (tops, common, kind), count = exact, len(values)
    squares = (
        Fraction(sum(tops), common)
        if centre is not None
        else Fraction(count * sum(top * top for top in tops) - sum(tops) ** 2, count * common**2)
    )
    spread = squares / (count - lost)
    if not root:
        return _convert(spread, kind)
    if hasattr(kind, "sqrt"):
        return _convert(spread, kind).sqrt()
    # A root with bits to spare, the last one set if it is inexact, rounds correctly in the division.
    shift = max(0, 128 + spread.denominator.bit_length() - spread.numerator.bit_length())
    scaled = spread * 4**shift
    whole = math.isqrt(int(scaled))
    return (whole | (whole * whole != scaled)) / 2**shift


def variance(data: Iterable, xbar: Any = None) -> Any:
    return _spread(data, xbar, 1, "variance", False)


def pvariance(data: Iterable, mu: Any = None) -> Any:
    return _spread(data, mu, 0, "pvariance", False)


def stdev(data: Iterable, xbar: Any = None) -> Any:
    return _spread(data, xbar, 1, "stdev", True)


def pstdev(data: Iterable, mu: Any = None) -> Any:
    return _spread(data, mu, 0, "pstdev", True)


def _comoment(x: Sequence, y: Sequence, name: str, centred: bool = True) -> float:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    _at_least(2, x, f"{name} requires at least two data points")
    x_centre, y_centre = (fmean(x), fmean(y)) if centred else (0, 0)
    return math.fsum((a - x_centre) * (b - y_centre) for a, b in zip(x, y))


def covariance(x: Sequence, y: Sequence, /) -> float:
    return _comoment(x, y, "covariance") / (len(x) - 1)


def correlation(x: Sequence, y: Sequence, /) -> float:
    joint, scale = _comoment(x, y, "correlation"), math.sqrt(_comoment(x, x, "") * _comoment(y, y, ""))
    if not scale:
        raise StatisticsError("at least one of the inputs is constant")
    return joint / scale


def linear_regression(x: Sequence, y: Sequence, /, *, proportional: bool = False) -> LinearRegression:
    joint, scale = _comoment(x, y, "linear regression", not proportional), _comoment(x, x, "", not proportional)
    if not scale:
        raise StatisticsError("x is constant")
    return LinearRegression(joint / scale, 0.0 if proportional else fmean(y) - joint / scale * fmean(x))


class NormalDist:
    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0:
            raise StatisticsError("sigma must be non-negative")
        self.mean = self.median = self.mode = float(mu)
        self.stdev, self.variance = float(sigma), float(sigma * sigma)

    @classmethod
    def from_samples(cls, data: Iterable) -> NormalDist:
        values = list(data)
        return cls(mean(values), stdev(values))

    def zscore(self, x: float) -> float:
        return (x - self.mean) / self.stdev

    def pdf(self, x: float) -> float:
        return math.exp((x - self.mean) ** 2 / (-2 * self.variance)) / math.sqrt(math.tau * self.variance)

    def cdf(self, x: float) -> float:
        return (1 + math.erf((x - self.mean) / (self.stdev * math.sqrt(2)))) / 2

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(cut / n) for cut in range(1, n)]

    def inv_cdf(self, p: float) -> float:
        """Bisects the tail's area, which keeps its precision far from the mean."""
        if not 0 < p < 1:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        low, high = 0.0, 0.0 if p == 0.5 else 40.0
        while low < (middle := (low + high) / 2) < high:
            low, high = (middle, high) if math.erfc(middle / math.sqrt(2)) / 2 > min(p, 1 - p) else (low, middle)
        return self.mean + self.stdev * math.copysign(high, p - 0.5)

    def __add__(self, other: Any) -> NormalDist:
        other = other if isinstance(other, NormalDist) else NormalDist(other, 0)
        return NormalDist(self.mean + other.mean, math.hypot(self.stdev, other.stdev))

    def __mul__(self, factor: float) -> NormalDist:
        return NormalDist(self.mean * factor, self.stdev * abs(factor))

    def __truediv__(self, divisor: float) -> NormalDist:
        return NormalDist(self.mean / divisor, self.stdev / abs(divisor))

    def __sub__(self, other: Any) -> NormalDist:
        return self + other * -1

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NormalDist) and (self.mean, self.stdev) == (other.mean, other.stdev)

    def __hash__(self) -> int:
        return hash((self.mean, self.stdev))

    def __repr__(self) -> str:
        return f"NormalDist(mu={self.mean!r}, sigma={self.stdev!r})"

    __radd__, __rmul__ = __add__, __mul__
