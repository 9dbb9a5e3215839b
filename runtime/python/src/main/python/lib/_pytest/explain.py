"""Words a failed assert. Asserts.java keeps the value of each part of the test, and calls `failed`."""

from __future__ import annotations

import warnings

from _pytest import differences
from _pytest.expecting import short_repr
from _pytest.outcomes import PytestAssertRewriteWarning

# The test that is running, whose hooks and verbosity apply.
current = None
_MOST_LINES = 8


class Part:
    """A node of the plan, which has three words for each in preorder: its kind, a detail and its number of parts."""

    def __init__(self, words: Iterator[str], values: Iterator, unset: object) -> None:
        self.kind, self.detail, count = next(words), next(words), int(next(words))
        self.value = next(values)
        self.has_value = self.value is not unset
        self.parts = [Part(words, values, unset) for _ in range(count)]
        self.ran = self.has_value or any(part.ran for part in self.parts)


class Explanation:
    def __init__(self) -> None:
        self.verbosity = current.config.option.verbose if current else 0
        self.differences = []

    def show(self, value: Any, most: int = 240) -> str:
        return short_repr(value, None if self.verbosity > 1 else most).replace("\n", "\\n")

    def text(self, part: Part, origins: list) -> str:
        """Gives the part with its values filled in. `origins` gets what each value came from, with its own origins."""
        kind, detail, parts = part.kind, part.detail, part.parts
        if kind == "name" and (not part.has_value or hasattr(part.value, "__name__")):
            return detail
        if kind in ("name", "value"):
            return self.show(part.value)
        if kind == "compare":
            return self.comparison(part, origins)
        if kind == "prefix":
            return detail.replace("not", "not ") + self.operand(parts[0], origins)
        if kind == "keyword":
            return detail + "=" + self.text(parts[0], origins)
        if kind == "infix":
            return "(" + f" {detail} ".join(self.text(each, origins) for each in parts if each.ran) + ")"
        inner = [] if part.has_value else origins
        source = self.text(parts[0], inner)
        if kind == "attribute":
            source += "." + detail
        else:
            source += "(" + ", ".join(self.text(each, inner) for each in parts[1:]) + ")"
        if not part.has_value:
            return source
        origins.append((f"{self.show(part.value)} = {source}", inner))
        return self.show(part.value)

    def operand(self, part: Part, origins: list) -> str:
        text = self.text(part, origins)
        return f"({text})" if part.kind == "compare" else text

    def comparison(self, part: Part, origins: list) -> str:
        """Of a chain, only the last link that ran can have failed."""
        last = max(at for at, each in enumerate(part.parts) if each.ran)
        left, right = part.parts[last - 1 : last + 1]
        operator = part.detail.split(",")[last - 1].replace("_", " ")
        if part.value is False and left.has_value and right.has_value:
            asked = {"op": operator, "left": left.value, "right": right.value}
            for lines in current.call_hook("pytest_assertrepr_compare", **asked) if current else ():
                self.differences += lines[1:]
                return lines[0]
            self.differences += differences.between(operator, left.value, right.value, self.verbosity)
        return f"{self.operand(left, origins)} {operator} {self.operand(right, origins)}"

    def lines(self, part: Part) -> list[str]:
        origins = []
        first = "assert " + self.text(part, origins)
        details = ["  " + line for line in self.differences]
        if self.verbosity < 2 and len(details) > _MOST_LINES + 2:
            hidden = len(details) - _MOST_LINES
            details[_MOST_LINES:] = [f"  ...Full output truncated ({hidden} lines hidden), use '-vv' to show"]
        return [first, *_origin_lines(origins, 1), *details]


def _origin_lines(origins: list, depth: int) -> Iterator[str]:
    for at, (text, inner) in enumerate(origins):
        yield " +" + "  " * depth + ("and   " if at else "where ") + text
        yield from _origin_lines(inner, depth + 1)


def failed(plan: str, message: Any, *values: Any) -> AssertionError:
    """The plan itself stands for a message that was not given, and for the value of a part that did not run."""
    try:
        lines = Explanation().lines(Part(iter(plan.split()), iter(values), plan))
    except Exception as error:
        lines = [f"assert failed, and to show its values raised {short_repr(error)}"]
    if message is not plan:
        lines.insert(0, (message if isinstance(message, str) else short_repr(message)).replace("\n", "\n  "))
    return AssertionError("\n".join(lines))


def always_true() -> None:
    warnings.warn(PytestAssertRewriteWarning("assertion is always true, perhaps remove parentheses?"), stacklevel=2)
