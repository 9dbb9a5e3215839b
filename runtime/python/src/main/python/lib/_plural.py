"""Works out the C expression that chooses a plural form in gettext."""

from __future__ import annotations

import operator

_LEVELS = (
    {"||": lambda a, b: a or b},
    {"&&": lambda a, b: a and b},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": operator.floordiv, "%": operator.mod},
)


def function(tokens: list[str]) -> Callable[[int], int]:
    """The tokens are those of a valid expression, and end with an empty one. They are used up."""
    test = _binary(tokens, 0)
    if tokens[0] != "?":
        return test
    _, first, _, second = tokens.pop(0), function(tokens), tokens.pop(0), function(tokens)
    return lambda n: first(n) if test(n) else second(n)


def _binary(tokens: list[str], level: int) -> Callable:
    if level == len(_LEVELS):
        return _operand(tokens)
    left = _binary(tokens, level + 1)
    while tokens[0] in _LEVELS[level]:
        left = _combined(_LEVELS[level][tokens.pop(0)], left, _binary(tokens, level + 1))
    return left


def _combined(apply: Callable, left: Callable, right: Callable) -> Callable:
    return lambda n: apply(left(n), right(n))


def _operand(tokens: list[str]) -> Callable:
    token = tokens.pop(0)
    if token == "!":
        negated = _operand(tokens)
        return lambda n: not negated(n)
    if token == "(":
        inner, _ = function(tokens), tokens.pop(0)
        return inner
    return lambda n: n if token == "n" else int(token)
