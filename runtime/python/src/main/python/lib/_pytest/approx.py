"""pytest.approx."""

from __future__ import annotations

import math
import numbers
import sys
from collections.abc import Collection, Mapping


def _is_decimal(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("decimal"), "Decimal", ()))


def _is_number(value: Any) -> bool:
    return not isinstance(value, bool) and (isinstance(value, numbers.Complex) or _is_decimal(value))


class Approximate:
    __hash__ = None

    def __init__(self, expected: Any, rel: Any, abs: Any, nan_ok: bool) -> None:
        self.expected, self.rel, self.abs, self.nan_ok = expected, rel, abs, nan_ok

    def __bool__(self) -> bool:
        raise AssertionError("approx() is not supported in a boolean context.\nDid you mean: `assert a == approx(b)`?")

    def __ne__(self, actual: object) -> bool:
        return not self == actual


class Scalar(Approximate):
    @property
    def tolerance(self) -> Any:
        kind = type(self.expected) if _is_decimal(self.expected) else float
        absolute = kind("1e-12") if self.abs is None else self.abs
        relative = (kind("1e-6") if self.rel is None else self.rel) * abs(self.expected)
        for name, value in ("absolute", absolute), ("relative", relative):
            if value != value or value < 0:
                raise ValueError(f"{name} tolerance can't be negative or NaN: {value}")
        return absolute if self.rel is None and self.abs is not None else max(absolute, relative)

    def __eq__(self, actual: object) -> bool:
        expected = self.expected
        if isinstance(expected, bool):
            return actual is expected
        if actual == expected:
            return True
        if not _is_number(expected) or not _is_number(actual):
            return False
        if math.isnan(abs(expected)):
            return self.nan_ok and math.isnan(abs(actual))
        return not math.isinf(abs(expected)) and abs(expected - actual) <= self.tolerance

    def __repr__(self) -> str:
        if not _is_number(self.expected) or math.isinf(abs(self.expected)):
            return str(self.expected)
        try:
            return f"{self.expected} ± {float(self.tolerance):.1e}"
        except ValueError:
            return f"{self.expected} ± ???"


class Several(Approximate):
    """A sequence or a mapping of scalars. `parts` has them by index or by key."""

    def __init__(self, expected: Any, *tolerances: Any) -> None:
        super().__init__(expected, *tolerances)
        self.parts = {}
        for key, value in expected.items() if isinstance(expected, Mapping) else enumerate(expected):
            if isinstance(value, type(expected)):
                raise TypeError(f"pytest.approx() does not support nested data structures: {value!r} at {key!r}")
            self.parts[key] = Scalar(value, *tolerances)

    def has_shape_of(self, actual: Any) -> bool:
        if isinstance(self.expected, Mapping):
            return isinstance(actual, Mapping) and set(actual) == set(self.parts)
        is_sequence = hasattr(actual, "__len__") and hasattr(actual, "__getitem__") and not isinstance(actual, Mapping)
        return is_sequence and len(actual) == len(self.parts)

    def __eq__(self, actual: object) -> bool:
        return self.has_shape_of(actual) and all(part == actual[key] for key, part in self.parts.items())

    def __repr__(self) -> str:
        kind = tuple if isinstance(self.expected, tuple) else list
        return f"approx({self.parts if isinstance(self.expected, Mapping) else kind(self.parts.values())!r})"


def approx(expected: Any, rel: Any = None, abs: Any = None, nan_ok: bool = False) -> Approximate:
    if not isinstance(expected, Collection) or isinstance(expected, (str, bytes)):
        return Scalar(expected, rel, abs, nan_ok)
    if not hasattr(expected, "__getitem__"):
        raise TypeError(f"pytest.approx() only supports ordered sequences, but got: {expected!r}")
    return Several(expected, rel, abs, nan_ok)
