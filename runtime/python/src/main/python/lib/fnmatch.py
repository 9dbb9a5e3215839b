"""Shell wildcards."""

from __future__ import annotations

import re


def _set(members: str) -> str:
    negated = members.startswith("!")
    spans = re.findall(r"(?s)(.)(?:-(.))?", members[negated:])
    inside = "".join(re.escape(low) + (high and "-" + re.escape(high)) for low, high in spans if low <= (high or low))
    return f"[{'^' * negated}{inside}]" if inside else "." if negated else "(?!)"


def translate(pat: str) -> str:
    tokens = re.findall(r"(?s)\*+|\[!?+\]?+[^\]]*\]|.", pat)
    parts = [
        ".*" if token[0] == "*" else "." if token == "?" else _set(token[1:-1]) if len(token) > 1 else re.escape(token)
        for token in tokens
    ]
    # Text between two stars may as well match at its first place, which keeps the search linear.
    runs = [""]
    for part in parts:
        if part == ".*":
            runs.append("")
        else:
            runs[-1] += part
    middle = "".join(f"(?>.*?{run})" for run in runs[1:-1])
    return f"(?s:{runs[0]}{middle}{'.*' + runs[-1] if len(runs) > 1 else ''})\\Z"


_matchers = {}


def fnmatchcase(name: Any, pat: str) -> bool:
    if pat not in _matchers:
        _matchers[pat] = re.compile(translate(pat)).match
    return _matchers[pat](name.__fspath__() if hasattr(name, "__fspath__") else name) is not None


fnmatch = fnmatchcase


def filter(names: Iterable[str], pat: str) -> list[str]:
    return [name for name in names if fnmatchcase(name, pat)]
