"""What functools.lru_cache returns."""

from __future__ import annotations

from _functools import Memo
from types import MethodType


class _lru_cache_wrapper(Memo):
    __module__ = "functools"

    def __new__(cls, user_function: Callable, maxsize: int | None, typed: bool, info: type) -> _lru_cache_wrapper:
        if not callable(user_function):
            raise TypeError("the first argument must be callable")
        self = Memo.__new__(cls, user_function, -1 if maxsize is None else maxsize, typed)

        def cache_info() -> tuple:
            hits, misses, size = self._statistics()
            return info(hits, misses, maxsize, size)

        self.cache_info = cache_info
        return self

    def __get__(self, instance: Any, owner: type | None = None) -> Callable:
        return self if instance is None else MethodType(self, instance)

    def __reduce__(self) -> str:
        return self.__qualname__

    def __deepcopy__(self, memo: dict | None = None) -> _lru_cache_wrapper:
        return self

    __copy__ = __deepcopy__
