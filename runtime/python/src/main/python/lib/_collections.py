"""The containers that CPython writes in C."""

from __future__ import annotations

from _collections_abc import MutableMapping
from reprlib import recursive_repr

import _core
from _deque import deque

_REQUIRED = object()
_count_elements = _core.count_elements


def _tuplegetter(index: int, doc: str) -> property:
    def refuse(record: tuple, value: Any = None) -> None:
        raise AttributeError("can't set attribute")

    return property(_core.tuple_getter(index), refuse, refuse, doc)


def _new_without_factory(cls: type, /, *args: Any, **kwargs: Any) -> defaultdict:
    made = dict.__new__(cls)
    defaultdict.default_factory.__set__(made, None)
    return made


class defaultdict(dict):
    __module__ = "collections"
    __slots__ = ("default_factory",)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        """A subclass need not call __init__, so its instances get a factory as they are made."""
        super().__init_subclass__(**kwargs)
        if cls.__new__ is dict.__new__:
            cls.__new__ = staticmethod(_new_without_factory)

    def __init__(self, default_factory: Callable | None = None, /, *args: Any, **kwargs: Any) -> None:
        if default_factory is not None and not callable(default_factory):
            raise TypeError("first argument must be callable or None")
        self.default_factory = default_factory
        dict.__init__(self, *args, **kwargs)

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        value = self[key] = self.default_factory()
        return value

    @recursive_repr()
    def _factory_repr(self) -> str:
        return repr(self.default_factory)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._factory_repr()}, {dict.__repr__(self)})"

    def __reduce__(self) -> tuple:
        return (
            type(self),
            () if self.default_factory is None else (self.default_factory,),
            None,
            None,
            iter(self.items()),
        )

    def copy(self) -> defaultdict:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __ror__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**other, **self}) if isinstance(other, dict) else NotImplemented

    def __or__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**self, **other}) if isinstance(other, dict) else NotImplemented


# Code that serialises any object looks for __dict__ and __slots__, and a class in C shows neither.
del defaultdict.__slots__


@_core.mark_ordered
class OrderedDict(dict):
    """A dict is in order already, so this needs no list of its own."""

    __module__ = "collections"

    def __init__(self, other: Any = (), /, **kwargs: Any) -> None:
        OrderedDict.update(self, other, **kwargs)

    update = MutableMapping.update

    def pop(self, key: Any, default: Any = _REQUIRED) -> Any:
        return dict.pop(self, key) if default is _REQUIRED else dict.pop(self, key, default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def move_to_end(self, key: Any, last: bool = True) -> None:
        _core.move_to_end(self, key, last)

    def popitem(self, last: bool = True) -> tuple:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)

    def copy(self) -> OrderedDict:
        return type(self)(self)

    def __reduce__(self) -> tuple:
        return type(self), (), self.__getstate__(), None, iter(self.items())

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None) -> OrderedDict:
        made = cls()
        for key in iterable:
            made[key] = value
        return made

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict):
            return dict.__eq__(self, other) and list(self) == list(other)
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __ior__(self, other: Any) -> OrderedDict:
        OrderedDict.update(self, other)
        return self

    def __or__(self, other: dict) -> OrderedDict:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: dict) -> OrderedDict:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented

    @recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.items()) if self else ''})"
