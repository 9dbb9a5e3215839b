"""The parts of a format, for string.Formatter."""

from __future__ import annotations


def _find(text: str, stops: str, start: int) -> int:
    return min((at for stop in stops if (at := text.find(stop, start)) >= 0), default=len(text))


def _field(text: str, start: int) -> tuple[str, str, str | None, int]:
    """Reads name[!conversion][:spec]} and gives its parts and its end."""
    at = _find(text, "{}[:!", start)
    while text.startswith("[", at):
        at = _find(text, "{}[:!", _find(text, "]", at))
    name, conversion = text[start:at], None
    if text.startswith("{", at):
        raise ValueError("unexpected '{' in field name")
    if text.startswith("!", at):
        conversion, at = text[at + 1 : at + 2], at + 2
        if not conversion:
            raise ValueError("end of string while looking for conversion specifier")
        if text[at : at + 1] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    start = at = at + text.startswith(":", at)
    depth = 1
    while (at := _find(text, "{}", at)) < len(text):
        depth += 1 if text[at] == "{" else -1
        if not depth:
            return name, text[start:at], conversion, at + 1
        at += 1
    raise ValueError("expected '}' before end of string")


def formatter_parser(text: str, /) -> Iterator[tuple]:
    if not isinstance(text, str):
        raise TypeError(f"expected str, got {type(text).__name__}")
    start = 0
    while start < len(text):
        at = _find(text, "{}", start)
        brace = text[at : at + 1]
        if text[at + 1 : at + 2] == brace:
            yield text[start : at + 1], None, None, None
            start = at + 2
        elif brace == "}" or at + 1 == len(text):
            raise ValueError(f"Single '{brace}' encountered in format string")
        else:
            name, spec, conversion, end = _field(text, at + 1)
            yield text[start:at], name, spec, conversion
            start = end


def _key(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _steps(name: str, at: int) -> Iterator[tuple]:
    while at < len(name):
        if name[at] not in ".[":
            raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
        is_attribute = name[at] == "."
        end = _find(name, ".[" if is_attribute else "]", at + 1)
        if not is_attribute and end == len(name):
            raise ValueError("Missing ']' in format string")
        if end == at + 1:
            raise ValueError("Empty attribute in format string")
        yield is_attribute, name[at + 1 : end] if is_attribute else _key(name[at + 1 : end])
        at = end + (not is_attribute)


def formatter_field_name_split(name: str, /) -> tuple:
    at = _find(name, ".[", 0)
    return _key(name[:at]), _steps(name, at)
