"""Says where two values differ, below a failed assert."""

from __future__ import annotations

import difflib
from collections.abc import Mapping, Sequence, Set

from _pytest.approx import Scalar, Several
from _pytest.expecting import short_repr

# Past this many characters, marking the changes within lines takes too long.
_MOST_FOR_MARKS = 4000
_CONTEXT = 30


def between(operator: str, left: Any, right: Any, verbosity: int) -> list[str]:
    if operator == "not in" and isinstance(left, str) and isinstance(right, str):
        at = right.find(left)
        before = right[max(at - _CONTEXT, 0) : at]
        return [f"{left!r} is contained here, at index {at}:", "  " + repr(before + right[at:][: len(left) + _CONTEXT])]
    return _unequal(left, right, verbosity) if operator == "==" else []


def _unequal(left: Any, right: Any, verbosity: int) -> list[str]:
    def both(kind: type) -> bool:
        return isinstance(left, kind) and isinstance(right, kind)

    if both(str):
        return _texts(left, right, verbosity)
    if isinstance(left, (Scalar, Several)) or isinstance(right, (Scalar, Several)):
        return _approximate(*((right, left) if isinstance(left, (Scalar, Several)) else (left, right)))
    if type(left) is type(right) and (names := _fields(left)):
        pairs = [(name, getattr(left, name), getattr(right, name)) for name in names]
        return ["Differing attributes:"] + [f"  {n}: {short_repr(a)} != {short_repr(b)}" for n, a, b in pairs if a != b]
    if both(Mapping):
        return _mappings(left, right)
    if both(Set):
        return _extra("left", left - right) + _extra("right", right - left)
    if both(Sequence) and not isinstance(left, str) and not isinstance(right, str):
        lines = _sequences(left, right)
        if verbosity > 0:
            lines += ["Full diff:", *_diff([*map(repr, right)], [*map(repr, left)])]
        return lines
    return []


def _fields(value: Any) -> Sequence[str]:
    if hasattr(type(value), "__dataclass_fields__"):
        return [name for name, field in value.__dataclass_fields__.items() if field.compare]
    return getattr(type(value), "_fields", ()) if isinstance(value, tuple) else ()


def _diff(expected: list[str], actual: list[str]) -> list[str]:
    if sum(map(len, expected + actual)) > _MOST_FOR_MARKS:
        return list(difflib.unified_diff(expected, actual, lineterm=""))[2:]
    return [line.rstrip("\n") for line in difflib.ndiff(expected, actual)]


def _texts(left: str, right: str, verbosity: int) -> list[str]:
    lines = []
    same = next((at for at, (a, b) in enumerate(zip(left, right)) if a != b), min(len(left), len(right)))
    if verbosity < 1 and same > 2 * _CONTEXT:
        lines.append(f"Skipping {same - _CONTEXT} identical leading characters in diff, use -v to show")
        left, right = left[same - _CONTEXT :], right[same - _CONTEXT :]
    if left.split() == right.split():
        lines.append("The strings differ only in whitespace")
        return lines + _diff([*map(repr, right.splitlines(True))], [*map(repr, left.splitlines(True))])
    return lines + _diff(right.splitlines(), left.splitlines())


def _approximate(actual: Any, wanted: Scalar | Several) -> list[str]:
    if isinstance(wanted, Scalar):
        return ["comparison failed", f"Obtained: {actual}", f"Expected: {wanted}"]
    if not wanted.has_shape_of(actual):
        return ["comparison failed: the lengths or the keys differ"]
    wrong = [f"At {key!r}: {actual[key]} != {part}" for key, part in wanted.parts.items() if part != actual[key]]
    return [f"comparison failed. Mismatched elements: {len(wrong)} / {len(wanted.parts)}:", *wrong]


def _extra(side: str, items: Set) -> list[str]:
    return [f"Extra items in the {side} set:", *map(short_repr, items)] if items else []


def _more(side: str, count: int) -> str:
    return f"{side} contains {count} more item{'s' * (count > 1)}"


def _mappings(left: Mapping, right: Mapping) -> list[str]:
    changed = [key for key in left if key in right and left[key] != right[key]]
    lines = ["Differing items:"] if changed else []
    lines += [f"{short_repr({key: left[key]})} != {short_repr({key: right[key]})}" for key in changed]
    for side, one, other in ("Left", left, right), ("Right", right, left):
        if extra := {key: one[key] for key in one if key not in other}:
            lines += [_more(side, len(extra)) + ":", short_repr(extra)]
    return lines


def _sequences(left: Sequence, right: Sequence) -> list[str]:
    lines = []
    for at, (a, b) in enumerate(zip(left, right)):
        if a != b:
            lines.append(f"At index {at} diff: {short_repr(a)} != {short_repr(b)}")
            break
    for side, one, other in ("Left", left, right), ("Right", right, left):
        if len(one) > len(other):
            lines.append(f"{_more(side, len(one) - len(other))}, first extra item: {short_repr(one[len(other)])}")
    return lines
