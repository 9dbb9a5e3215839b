"""Changes that are undone when a test ends."""

from __future__ import annotations

import contextlib
import importlib
import os
import sys

_ABSENT = object()


def _resolve(dotted: Any) -> tuple[Any, str]:
    if not isinstance(dotted, str) or "." not in dotted:
        raise TypeError(f"expected an object and a name, or a dotted name in a string, not {dotted!r}")
    first, *middle, last = dotted.split(".")
    owner = importlib.import_module(first)
    for name in middle:
        first += "." + name
        owner = getattr(owner, name) if hasattr(owner, name) else importlib.import_module(first)
    return owner, last


class MonkeyPatch:
    def __init__(self) -> None:
        self._undo = []

    @classmethod
    @contextlib.contextmanager
    def context(cls) -> Iterator[MonkeyPatch]:
        patch = cls()
        try:
            yield patch
        finally:
            patch.undo()

    def _change_attribute(self, target: Any, name: str, value: Any, raising: bool) -> None:
        old = getattr(target, name, _ABSENT)
        if old is _ABSENT and raising:
            raise AttributeError(f"{target!r} has no attribute {name!r}")
        if old is _ABSENT and value is _ABSENT:
            return
        if isinstance(target, type):
            # The descriptor itself, such as a staticmethod, and nothing if it is inherited.
            old = vars(target).get(name, _ABSENT)

        def put(new: Any) -> None:
            delattr(target, name) if new is _ABSENT else setattr(target, name, new)

        put(value)
        self._undo.append(lambda: put(old))

    def setattr(self, target: Any, name: Any, value: Any = _ABSENT, raising: bool = True) -> None:
        if value is _ABSENT:
            (target, name), value = _resolve(target), name
        self._change_attribute(target, name, value, raising)

    def delattr(self, target: Any, name: Any = _ABSENT, raising: bool = True) -> None:
        if name is _ABSENT:
            target, name = _resolve(target)
        self._change_attribute(target, name, _ABSENT, raising)

    def setitem(self, dic: Any, name: Any, value: Any) -> None:
        def put(new: Any) -> None:
            if new is not _ABSENT:
                dic[name] = new
            elif name in dic:
                del dic[name]

        old = dic.get(name, _ABSENT)
        put(value)
        self._undo.append(lambda: put(old))

    def delitem(self, dic: Any, name: Any, raising: bool = True) -> None:
        if name in dic:
            self.setitem(dic, name, _ABSENT)
        elif raising:
            raise KeyError(name)

    def setenv(self, name: str, value: str, prepend: str | None = None) -> None:
        rest = prepend + os.environ[name] if prepend and name in os.environ else ""
        self.setitem(os.environ, name, str(value) + rest)

    def delenv(self, name: str, raising: bool = True) -> None:
        self.delitem(os.environ, name, raising)

    def syspath_prepend(self, path: Any) -> None:
        before = list(sys.path)
        sys.path.insert(0, str(path))
        self._undo.append(lambda: sys.path.__setitem__(slice(None), before))

    def chdir(self, path: Any) -> None:
        before, change = os.getcwd(), os.chdir
        change(path)
        self._undo.append(lambda: change(before))

    def undo(self) -> None:
        while self._undo:
            self._undo.pop()()
