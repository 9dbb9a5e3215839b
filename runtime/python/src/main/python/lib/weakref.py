"""Weak references that are in fact strong: nothing is collected while one refers to it."""

from __future__ import annotations

import atexit
from collections import UserDict


class ref:
    def __init__(self, target: Any, callback: Callable | None = None, /) -> None:
        if type(target) in (int, float, str, bytes, tuple, list, dict, type(None)):
            raise TypeError(f"cannot create weak reference to '{type(target).__name__}' object")
        self._target, self.__callback__ = target, callback

    def __call__(self) -> Any:
        return self._target

    def __eq__(self, other: object) -> bool:
        return self._target == other._target if isinstance(other, ref) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._target)

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)


ReferenceType = WeakMethod = ref


def proxy(target: Any, callback: Callable | None = None, /) -> Any:
    return ref(target)()


class WeakValueDictionary(UserDict):
    pass


class WeakKeyDictionary(UserDict):
    pass


class WeakSet(set):
    pass


class finalize:
    """Runs when it is called, or at exit."""

    def __init__(self, obj: Any, func: Callable, /, *args: Any, **kwargs: Any) -> None:
        self._call, self.alive, self.atexit = (obj, func, args, kwargs), True, True
        atexit.register(lambda: self.atexit and self())

    def detach(self) -> tuple | None:
        call, self._call, self.alive = self._call, None, False
        return call

    def __call__(self) -> Any:
        call = self.detach()
        return call and call[1](*call[2], **call[3])
