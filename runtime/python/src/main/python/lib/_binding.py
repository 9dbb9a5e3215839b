"""Argument binding for methods that are made at run time, with the errors that a def would give."""

from __future__ import annotations


def _listed(names: list[str]) -> str:
    quoted = [repr(name) for name in names]
    if len(quoted) < 3:
        return " and ".join(quoted)
    return ", ".join(quoted[:-1]) + ", and " + quoted[-1]


def bind(title: str, positional: tuple, keyword_only: tuple, defaults: dict, args: tuple, kwargs: dict) -> dict:
    """Maps every parameter to its value. Counts in messages include the method's receiver."""
    bound = dict(zip(positional, args))
    for name, value in kwargs.items():
        if name in bound:
            raise TypeError(f"{title}() got multiple values for argument {name!r}")
        if name not in positional and name not in keyword_only:
            raise TypeError(f"{title}() got an unexpected keyword argument {name!r}")
        bound[name] = value
    if len(args) > len(positional):
        most = len(positional) + 1
        least = most - sum(name in defaults for name in positional)
        count = f"from {least} to {most}" if least < most else str(most)
        raise TypeError(f"{title}() takes {count} positional argument{'s' * (most > 1)} but {len(args) + 1} were given")
    for kind, names in (("positional", positional), ("keyword-only", keyword_only)):
        absent = []
        for name in names:
            if name not in bound:
                if name in defaults:
                    bound[name] = defaults[name]
                else:
                    absent.append(name)
        if absent:
            raise TypeError(
                f"{title}() missing {len(absent)} required {kind} argument{'s' * (len(absent) > 1)}: {_listed(absent)}"
            )
    return bound
