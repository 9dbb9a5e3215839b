"""Abstract base classes for containers."""

from __future__ import annotations

from abc import ABCMeta, abstractmethod

_Alias = type(list[int])
_ABSENT = object()


def _provides(candidate: type, name: str) -> bool:
    for owner in candidate.__mro__:
        if name in owner.__dict__:
            return owner.__dict__[name] is not None
    return False


class _Interface(metaclass=ABCMeta):
    """A class that lists `_duck` is satisfied by any class with those methods."""

    __slots__ = ()

    @classmethod
    def __subclasshook__(cls, candidate: type) -> bool:
        names = cls.__dict__.get("_duck")
        return True if names and all(_provides(candidate, name) for name in names) else NotImplemented

    def __class_getitem__(cls, item: Any) -> Any:
        return _Alias(cls, item)


def _required(name: str) -> Any:
    def method(self: Any, *args: Any) -> Any:
        raise NotImplementedError(name)

    return abstractmethod(method)


def _interface(name: str, bases: tuple, *methods: str) -> type:
    inherited = tuple(method for base in bases for method in base._duck)
    body = {method: _required(method) for method in methods}
    return ABCMeta(
        name, bases or (_Interface,), {**body, "_duck": inherited + methods, "__slots__": (), "__module__": __name__}
    )


Hashable = _interface("Hashable", (), "__hash__")
Sized = _interface("Sized", (), "__len__")
Container = _interface("Container", (), "__contains__")
Callable = _interface("Callable", (), "__call__")
Iterable = _interface("Iterable", (), "__iter__")
Iterator = _interface("Iterator", (Iterable,), "__next__")
Iterator.__iter__ = lambda self: self
Iterator.__abstractmethods__ = frozenset(["__next__"])
Reversible = _interface("Reversible", (Iterable,), "__reversed__")
Collection = _interface("Collection", (Sized, Iterable, Container))
Awaitable = _interface("Awaitable", (), "__await__")
Coroutine = _interface("Coroutine", (Awaitable,), "send", "throw")
AsyncIterable = _interface("AsyncIterable", (), "__aiter__")
AsyncIterator = _interface("AsyncIterator", (AsyncIterable,), "__anext__")
AsyncIterator.__aiter__ = lambda self: self
AsyncIterator.__abstractmethods__ = frozenset(["__anext__"])
AsyncGenerator = _interface("AsyncGenerator", (AsyncIterator,), "asend", "athrow")


class Generator(Iterator):
    __slots__ = ()
    _duck = ("__iter__", "__next__", "send", "throw", "close")
    send = _required("send")
    throw = _required("throw")

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        try:
            self.throw(GeneratorExit)
        except (GeneratorExit, StopIteration):
            return
        raise RuntimeError("generator ignored GeneratorExit")


class Set(Collection):
    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Iterable) -> Set:
        return cls(it)

    def _as_set(self, other: Iterable) -> Set:
        return other if isinstance(other, Set) else self._from_iterable(other)

    def __le__(self, other: Set) -> bool:
        return all(item in other for item in self) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Set) -> bool:
        return all(item in self for item in other) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Set) -> bool:
        return self <= other and len(self) < len(other)

    def __gt__(self, other: Set) -> bool:
        return self >= other and len(self) > len(other)

    def __eq__(self, other: object) -> bool:
        return len(self) == len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Iterable) -> Set:
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Iterable) -> Set:
        return self._from_iterable([*self, *other])

    def __rsub__(self, other: Iterable) -> Set:
        return self._from_iterable(item for item in other if item not in self)

    def isdisjoint(self, other: Iterable) -> bool:
        return not any(item in self for item in other)

    def __sub__(self, other: Iterable) -> Set:
        unwanted = self._as_set(other)
        return self._from_iterable(item for item in self if item not in unwanted)

    def __xor__(self, other: Iterable) -> Set:
        other = self._as_set(other)
        return (self - other) | self.__rsub__(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class MutableSet(Set):
    __slots__ = ()
    add = _required("add")
    discard = _required("discard")

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for value in self:
            self.discard(value)
            return value
        raise KeyError

    def _change(self, dropped: Iterable, added: Iterable) -> MutableSet:
        dropped, added = list(dropped), list(added)
        for value in dropped:
            self.discard(value)
        for value in added:
            self.add(value)
        return self

    def clear(self) -> None:
        self._change(self, ())

    def __ior__(self, other: Iterable) -> MutableSet:
        return self._change((), other)

    def __isub__(self, other: Iterable) -> MutableSet:
        return self._change(other, ())

    def __iand__(self, other: Iterable) -> MutableSet:
        return self._change(self - other, ())

    def __ixor__(self, other: Set) -> MutableSet:
        return self._change(self & other, self.__rsub__(other))


class MappingView(Sized):
    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"

    @classmethod
    def _from_iterable(cls, it: Iterable) -> set:
        return set(it)


class KeysView(MappingView, Set):
    def __contains__(self, key: object) -> bool:
        return key in self._mapping

    def __iter__(self) -> Iterator:
        return iter(self._mapping)


class ItemsView(MappingView, Set):
    def __contains__(self, item: tuple) -> bool:
        return item[0] in self._mapping and self._mapping[item[0]] == item[1]

    def __iter__(self) -> Iterator:
        return ((key, self._mapping[key]) for key in self._mapping)


class ValuesView(MappingView, Collection):
    def __contains__(self, value: object) -> bool:
        return any(item is value or item == value for item in self)

    def __iter__(self) -> Iterator:
        return (self._mapping[key] for key in self._mapping)


class Mapping(Collection):
    __slots__ = ()
    __getitem__ = _required("__getitem__")
    __reversed__ = None

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: object) -> bool:
        return Mapping.get(self, key, _ABSENT) is not _ABSENT

    def keys(self) -> KeysView:
        return KeysView(self)

    def items(self) -> ItemsView:
        return ItemsView(self)

    def values(self) -> ValuesView:
        return ValuesView(self)

    def __eq__(self, other: object) -> bool:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    __slots__ = ()
    __setitem__ = _required("__setitem__")
    __delitem__ = _required("__delitem__")

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        value = Mapping.get(self, key, _ABSENT)
        if value is not _ABSENT:
            del self[key]
            return value
        if default is _ABSENT:
            raise KeyError(key)
        return default

    def popitem(self) -> tuple:
        for key in self:
            return key, MutableMapping.pop(self, key)
        raise KeyError

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        pairs = [(key, other[key]) for key in other.keys()] if hasattr(other, "keys") else other
        for key, value in (*pairs, *kwds.items()):
            self[key] = value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = Mapping.get(self, key, _ABSENT)
        if value is _ABSENT:
            value = self[key] = default
        return value


class Sequence(Reversible, Collection):
    __slots__ = ()
    __getitem__ = _required("__getitem__")

    def __iter__(self) -> Iterator:
        position = 0
        while True:
            try:
                item = self[position]
            except IndexError:
                return
            yield item
            position += 1

    def __contains__(self, value: object) -> bool:
        return any(item is value or item == value for item in self)

    def __reversed__(self) -> Iterator:
        return (self[position] for position in range(len(self) - 1, -1, -1))

    def count(self, value: Any) -> int:
        return list(self).count(value)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        return list(self).index(value, start, len(self) if stop is None else stop)


class MutableSequence(Sequence):
    __slots__ = ()
    __setitem__ = _required("__setitem__")
    __delitem__ = _required("__delitem__")
    insert = _required("insert")

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def pop(self, index: int = -1) -> Any:
        value = self[index]
        del self[index]
        return value

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        for position, value in enumerate(list(self)[::-1]):
            self[position] = value

    def extend(self, values: Iterable) -> None:
        for value in list(values):
            self.append(value)

    def __iadd__(self, values: Iterable) -> MutableSequence:
        self.extend(values)
        return self


for _abstract, _concrete in (
    (Set, [frozenset]),
    (MutableSet, [set]),
    (Mapping, [type(Set.__dict__)]),
    (MutableMapping, [dict]),
    (KeysView, [type({}.keys())]),
    (ItemsView, [type({}.items())]),
    (ValuesView, [type({}.values())]),
    (Sequence, [tuple, str, range, bytes]),
    (MutableSequence, [list, bytearray]),
):
    for _type in _concrete:
        _abstract.register(_type)
