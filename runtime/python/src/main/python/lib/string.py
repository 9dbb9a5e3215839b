"""Character sets, templates and a formatter that can be subclassed."""

from __future__ import annotations

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = digits + "abcdefABCDEF"
octdigits = digits[:8]
punctuation = "".join(chr(code) for code in range(33, 127) if not chr(code).isalnum())
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    return (sep or " ").join(word.capitalize() for word in s.split(sep))


def _regex() -> Any:
    import re

    return re


class Template:
    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern = pattern = None
    flags = 2

    def __init__(self, template: str) -> None:
        re = _regex()
        mark = re.escape(self.delimiter)
        named, braced = self.idpattern, self.braceidpattern or self.idpattern
        usual = f"{mark}(?:(?P<escaped>{mark})|(?P<named>{named})|[{{](?P<braced>{braced})[}}]|(?P<invalid>))"
        self.template, self.pattern = template, re.compile(self.pattern or usual, self.flags | re.VERBOSE)

    def _fill(self, mapping: Any, overrides: dict, safe: bool) -> str:
        def value(found: Any) -> str:
            name = found["named"] or found["braced"]
            if name is not None:
                try:
                    return str(overrides[name] if name in overrides or mapping is None else mapping[name])
                except KeyError:
                    if not safe:
                        raise
            elif found["escaped"] is not None:
                return self.delimiter
            elif not safe:
                lines = self.template[: found.start("invalid")].split("\n")
                raise ValueError(f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")
            return found[0]

        return self.pattern.sub(value, self.template)

    def substitute(self, mapping: Any = None, /, **kws: Any) -> str:
        return self._fill(mapping, kws, False)

    def safe_substitute(self, mapping: Any = None, /, **kws: Any) -> str:
        return self._fill(mapping, kws, True)

    def is_valid(self) -> bool:
        return all(found["invalid"] is None for found in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        return list(
            dict.fromkeys(
                filter(None, (found["named"] or found["braced"] for found in self.pattern.finditer(self.template)))
            )
        )


_PIECE = r"(?s)([^{}]*)(?:(\{\{|\}\})|\{((?:\[[^\]]*\]|[^{}!:])*)(?:!(.))?(?::((?:[^{}]|\{[^{}]*\})*))?\}|(.)|\Z)"


class Formatter:
    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def get_value(self, key: int | str, args: tuple, kwargs: dict) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)

    def check_unused_args(self, used_args: set, args: tuple, kwargs: dict) -> None:
        pass

    def parse(self, format_string: str) -> Iterator[tuple]:
        for found in _regex().finditer(_PIECE, format_string):
            text, doubled, name, conversion, spec, stray = found.groups()
            if stray:
                raise ValueError(f"Single {stray!r} encountered in format string")
            if name is not None:
                yield text, name, spec or "", conversion
            elif text or doubled:
                yield text + (doubled or "")[:1], None, None, None

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion not in (None, "s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return {"s": str, "r": repr, "a": ascii}[conversion](value) if conversion else value

    def get_field(self, field_name: str, args: tuple, kwargs: dict) -> tuple:
        head = field_name.replace("[", ".").partition(".")[0]
        first = int(head) if head.isdigit() else head
        value = self.get_value(first, args, kwargs)
        for attribute, key in _regex().findall(r"\.([^.\[]+)|\[([^\]]+)\]", field_name[len(head) :]):
            value = getattr(value, attribute) if attribute else value[int(key) if key.isdigit() else key]
        return value, first

    def vformat(self, format_string: str, args: tuple, kwargs: dict) -> str:
        used, numbers = set(), iter(range(len(format_string)))

        def render(template: str) -> Iterator[str]:
            for text, name, spec, conversion in self.parse(template):
                yield text
                if name is not None:
                    value, key = self.get_field(name or str(next(numbers)), args, kwargs)
                    used.add(key)
                    yield self.format_field(self.convert_field(value, conversion), "".join(render(spec)))

        result = "".join(render(format_string))
        self.check_unused_args(used, args, kwargs)
        return result
