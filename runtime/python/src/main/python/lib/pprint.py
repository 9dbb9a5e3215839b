"""Printing data structures across lines."""

from __future__ import annotations

import sys

__all__ = ("PrettyPrinter pformat pp pprint saferepr").split()


class _SortKey:
    """Orders anything: by value where that works, and otherwise by type."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __lt__(self, other: _SortKey) -> bool:
        try:
            return self.value < other.value
        except TypeError:
            return str(type(self.value)) < str(type(other.value))


def _style(value: Any) -> str:
    """The name of the class whose repr the value uses, if that is one to lay out."""
    owner = next(owner for owner in type(value).__mro__ if "__repr__" in owner.__dict__)
    if "__dataclass_fields__" in owner.__dict__ and hasattr(owner.__repr__, "_lists_fields"):
        return "dataclass"
    return owner.__name__ if owner.__module__ in ("builtins", "collections", "types", "_core") else ""


def _brackets(value: Any, style: str) -> tuple[str, str]:
    if style in ("set", "frozenset"):
        return ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
    return {"dict": ("{", "}"), "list": ("[", "]"), "tuple": ("(", ",)" if len(value) == 1 else ")")}[style]


class PrettyPrinter:
    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: Any = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        if indent < 0 or not width or (depth is not None and depth <= 0):
            raise ValueError(
                "indent must be >= 0" if indent < 0 else "depth must be > 0" if width else "width must be != 0"
            )
        self._step, self._width, self._depth, self._stream = indent, width, depth, stream
        self._compact, self._sorted, self._underscores = compact, sort_dicts, underscore_numbers

    def pprint(self, object: Any) -> None:
        (self._stream or sys.stdout).write(self.pformat(object) + "\n")

    def pformat(self, object: Any) -> str:
        return self._laid_out(object, 0, 0, ())

    def _pairs(self, mapping: dict) -> list:
        return sorted(mapping.items(), key=lambda pair: _SortKey(pair[0])) if self._sorted else list(mapping.items())

    def _flat(self, value: Any, parents: tuple) -> str:
        style = _style(value)
        if style not in ("dict", "list", "tuple") or not value:
            return f"{value:_}" if style == "int" and self._underscores else repr(value)
        opener, closer = _brackets(value, style)
        if self._depth and len(parents) >= self._depth:
            return opener + "..." + closer
        if id(value) in parents:
            return f"<Recursion on {type(value).__name__} with id={id(value)}>"
        parents += (id(value),)
        if style == "dict":
            return (
                opener
                + ", ".join(
                    f"{self._flat(key, parents)}: {self._flat(item, parents)}" for key, item in self._pairs(value)
                )
                + closer
            )
        return opener + ", ".join(self._flat(item, parents) for item in value) + closer

    def _laid_out(self, value: Any, column: int, trailing: int, parents: tuple) -> str:
        """The text starts at column, and trailing characters will follow its last line."""
        flat, style = self._flat(value, parents), _style(value)
        if len(flat) <= self._width - column - trailing or id(value) in parents:
            return flat
        inner, name = (*parents, id(value)), type(value).__name__
        inside = column + len(name) + 1
        if style in ("dataclass", "SimpleNamespace"):
            name = "namespace" if name == "SimpleNamespace" else name
            keys = (
                [key for key, spec in value.__dataclass_fields__.items() if spec.repr and spec._role == "field"]
                if style == "dataclass"
                else vars(value)
            )
            entries = [(key + "=", getattr(value, key)) for key in keys]
            return f"{name}({self._labelled(entries, column + len(name) + 1, trailing, inner)})"
        if (
            style
            not in (
                "str",
                "dict",
                "list",
                "tuple",
                "set",
                "frozenset",
                "OrderedDict",
                "defaultdict",
                "Counter",
                "deque",
            )
            or not value
        ):
            return flat
        if style == "str":
            return self._string(value, column, trailing) if parents else self._top_string(value)
        if style == "OrderedDict":
            return f"{name}({self._laid_out(list(value.items()), inside, trailing + 1, inner)})"
        if style == "defaultdict":
            contents = self._mapping(self._pairs(value), inside, trailing + 1, inner)
            return f"{name}({value.default_factory!r},\n{' ' * inside}{contents})"
        if style == "Counter":
            return f"{name}({self._mapping(value.most_common(), inside, trailing + 1, inner)})"
        if style == "deque":
            limit = "" if value.maxlen is None else f",\n{' ' * inside}maxlen={value.maxlen}"
            return f"{name}([{self._items(value, inside, 2 if limit else trailing + 2, inner)}]{limit})"
        if style == "dict":
            return self._mapping(self._pairs(value), column, trailing, inner)
        opener, closer = _brackets(value, style)
        items = value if style in ("list", "tuple") else sorted(value, key=_SortKey)
        return opener + self._items(items, column + len(opener) - 1, trailing + len(closer), inner) + closer

    def _labelled(self, entries: list, column: int, trailing: int, parents: tuple) -> str:
        lines = [
            label + self._laid_out(item, column + len(label), trailing if place == len(entries) else 1, parents)
            for place, (label, item) in enumerate(entries, 1)
        ]
        return (",\n" + " " * column).join(lines)

    def _mapping(self, pairs: list, column: int, trailing: int, parents: tuple) -> str:
        entries = [(self._flat(key, parents) + ": ", item) for key, item in pairs]
        return "{".ljust(self._step) + self._labelled(entries, column + self._step, trailing + 1, parents) + "}"

    def _items(self, values: Iterable, column: int, trailing: int, parents: tuple) -> str:
        values, lines, open_line = list(values), [], False
        column += self._step
        for place, item in enumerate(values, 1):
            after = trailing if place == len(values) else 1
            room = self._width - column - 1 - (trailing if place == len(values) else 0)
            flat = self._flat(item, parents) if self._compact else ""
            if open_line and len(lines[-1]) + 2 + len(flat) <= room:
                lines[-1] += ", " + flat
            else:
                open_line = self._compact and len(flat) <= room
                lines.append(flat if open_line else self._laid_out(item, column, after, parents))
        return " " * (self._step - 1) + (",\n" + " " * column).join(lines)

    def _top_string(self, text: str) -> str:
        lines = self._string(text, 1, 1)
        return f"({lines})" if "\n" in lines else lines

    def _string(self, text: str, column: int, trailing: int) -> str:
        pieces, lines = [], text.splitlines(True)
        for number, line in enumerate(lines, 1):
            ends = [at for at in range(1, len(line)) if line[at - 1].isspace() and not line[at].isspace()] + [len(line)]
            start = fitted = 0
            for end in ends:
                room = self._width - column - (trailing if number == len(lines) and end == len(line) else 0)
                if len(repr(line[start:end])) > room and fitted > start:
                    pieces.append(line[start:fitted])
                    start = fitted
                fitted = end
            pieces.append(line[start:])
        return ("\n" + " " * column).join(map(repr, pieces))


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool
) -> None:
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool) -> str:
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    return PrettyPrinter()._flat(object, ())
