"""What mocks record, and the values that tests compare it with."""

from __future__ import annotations


class _Sentinel:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"sentinel.{self.name}"


class _Sentinels:
    def __getattr__(self, name: str) -> _Sentinel:
        return self.__dict__.setdefault(name, _Sentinel(name))


class _Any:
    def __eq__(self, other: object) -> bool:
        return True

    def __repr__(self) -> str:
        return "<ANY>"


sentinel, ANY = _Sentinels(), _Any()
DEFAULT = sentinel.DEFAULT


def _joined(head: str, tail: str) -> str:
    return head + "." * bool(head and tail and tail[0] != "(") + tail


class _Call(tuple):
    """(args, kwargs), after a name if the call was made on an attribute."""

    args = property(lambda self: self[-2])
    kwargs = property(lambda self: self[-1])

    def _text(self, head: str) -> str:
        parts = [*map(repr, self.args), *(f"{name}={value!r}" for name, value in self.kwargs.items())]
        return f"{_joined(head, self[0] if len(self) == 3 else '')}({', '.join(parts)})"

    def __repr__(self) -> str:
        return self._text("call")

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        args, kwargs = (next((part for part in other if isinstance(part, kind)), kind()) for kind in (tuple, dict))
        same_name = len(self) < 3 or len(other) < 3 or self[0] == other[0]
        return same_name and ((args, kwargs) == (self.args, self.kwargs) or (self.args, self.kwargs) == (args, kwargs))

    def __getattr__(self, name: str) -> _CallMaker:
        return getattr(_CallMaker((self[0] if len(self) == 3 else "") + "()"), name)


class _CallMaker:
    def __init__(self, path: str) -> None:
        self._path = path

    def __call__(self, /, *args: Any, **kwargs: Any) -> _Call:
        return _Call((self._path, args, kwargs))

    def __getattr__(self, name: str) -> _CallMaker:
        if name in ("_path", "_fields", "__wrapped__", "__deepcopy__", "__setstate__"):
            raise AttributeError(name)
        return _CallMaker(_joined(self._path, name))


call = _CallMaker("")
