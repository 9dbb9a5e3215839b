"""Variables that have a value of their own in each task."""

from __future__ import annotations


class Token:
    MISSING = object()

    def __init__(self, var: ContextVar, old_value: Any) -> None:
        self.var, self.old_value, self._context, self._used = var, old_value, _current, False

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)


class Context:
    """Its dictionary is replaced and never changed, so copies share it."""

    def __init__(self) -> None:
        self._values, self._entered = {}, False

    def copy(self) -> Context:
        twin = Context()
        twin._values = self._values
        return twin

    def run(self, function: Callable, /, *args: Any, **kwargs: Any) -> Any:
        global _current
        if self._entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        outer, _current, self._entered = _current, self, True
        try:
            return function(*args, **kwargs)
        finally:
            _current, self._entered = outer, False

    def __getitem__(self, var: ContextVar) -> Any:
        return self._values[var]

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Context) else NotImplemented

    def get(self, var: ContextVar, default: Any = None, /) -> Any:
        return self._values.get(var, default)

    def keys(self) -> Iterable:
        return self._values.keys()

    def values(self) -> Iterable:
        return self._values.values()

    def items(self) -> Iterable:
        return self._values.items()


_current = Context()


class ContextVar:
    def __init__(self, name: str, /, *, default: Any = Token.MISSING) -> None:
        self.name, self._default = name, default

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)

    def __repr__(self) -> str:
        default = "" if self._default is Token.MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self.name!r}{default} at {id(self):#x}>"

    def get(self, default: Any = Token.MISSING, /) -> Any:
        value = _current.get(self, self._default if default is Token.MISSING else default)
        if value is Token.MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        token = Token(self, _current.get(self, Token.MISSING))
        _current._values = {**_current._values, self: value}
        return token

    def reset(self, token: Token, /) -> None:
        if token._used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token.var is not self or token._context is not _current:
            raise ValueError(f"{token!r} was created by a different ContextVar or in a different Context")
        token._used = True
        self.set(token.old_value)
        if token.old_value is Token.MISSING:
            del _current._values[self]


def copy_context() -> Context:
    return _current.copy()
