"""Container types beyond the built-in ones."""

from __future__ import annotations

import sys
from collections import abc
from collections._wrappers import ChainMap, UserDict, UserList, UserString
from keyword import iskeyword

from _binding import bind
from _deque import deque

__all__ = [
    "ChainMap",
    "Counter",
    "OrderedDict",
    "UserDict",
    "UserList",
    "UserString",
    "defaultdict",
    "deque",
    "namedtuple",
]
abc.MutableSequence.register(deque)
_REQUIRED = object()


class defaultdict(dict):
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

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict.__repr__(self)})"

    def copy(self) -> defaultdict:
        return type(self)(self.default_factory, self)

    __copy__ = copy

    def __ror__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**other, **self}) if isinstance(other, dict) else NotImplemented

    def __or__(self, other: dict) -> defaultdict:
        return type(self)(self.default_factory, {**self, **other}) if isinstance(other, dict) else NotImplemented


class OrderedDict(dict):
    def __init__(self, other: Any = (), /, **kwargs: Any) -> None:
        OrderedDict.update(self, other, **kwargs)

    update = abc.MutableMapping.update

    def pop(self, key: Any, default: Any = _REQUIRED) -> Any:
        return dict.pop(self, key) if default is _REQUIRED else dict.pop(self, key, default)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def __ior__(self, other: Any) -> OrderedDict:
        OrderedDict.update(self, other)
        return self

    def __ror__(self, other: dict) -> OrderedDict:
        return type(self)({**other, **self}) if isinstance(other, dict) else NotImplemented

    def move_to_end(self, key: Any, last: bool = True) -> None:
        value = dict.pop(self, key)
        behind = () if last else list(dict.items(self))
        if behind:
            dict.clear(self)
        dict.__setitem__(self, key, value)
        if behind:
            dict.update(self, behind)

    def popitem(self, last: bool = True) -> tuple:
        if not self:
            raise KeyError("dictionary is empty")
        if last:
            return dict.popitem(self)
        key = next(iter(self))
        return key, dict.pop(self, key)

    def copy(self) -> OrderedDict:
        return type(self)(self)

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None) -> OrderedDict:
        return cls((key, value) for key in iterable)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OrderedDict):
            return list(self.items()) == list(other.items())
        return dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __or__(self, other: dict) -> OrderedDict:
        return type(self)({**self, **other}) if isinstance(other, dict) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) if self else ''})"


def _count_of(pair: tuple) -> Any:
    return pair[1]


class Counter(dict):
    def __init__(self, iterable: Any = None, /, **kwds: int) -> None:
        self.update(iterable, **kwds)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        dict.pop(self, key, None)

    def _tally(self, source: Any, sign: int) -> None:
        if isinstance(source, abc.Mapping):
            for key, count in source.items():
                self[key] = self.get(key, 0) + sign * count
        elif source is not None:
            for key in source:
                self[key] = self.get(key, 0) + sign

    def update(self, iterable: Any = None, /, **kwds: int) -> None:
        self._tally(iterable, 1)
        self._tally(kwds or None, 1)

    def subtract(self, iterable: Any = None, /, **kwds: int) -> None:
        self._tally(iterable, -1)
        self._tally(kwds or None, -1)

    def total(self) -> int:
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple]:
        ranked = sorted(self.items(), key=_count_of, reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Iterator:
        return (key for key, count in self.items() for _ in range(count))

    def copy(self) -> Counter:
        return type(self)(self)

    @classmethod
    def fromkeys(cls, iterable: Iterable, v: Any = None) -> Counter:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def __repr__(self) -> str:
        try:
            shown = dict(self.most_common())
        except TypeError:
            shown = dict(self)
        return f"{type(self).__name__}({shown or ''})"

    def _merged(self, other: Any, combine: Callable) -> Counter:
        if not isinstance(other, Counter):
            return NotImplemented
        merged = Counter()
        for key in {**self, **other}:
            count = combine(self[key], other[key])
            if count > 0:
                merged[key] = count
        return merged

    def _absorb(self, other: Any, combine: Callable) -> Counter:
        merged = self._merged(Counter(other), combine)
        self.clear()
        dict.update(self, merged)
        return self

    def _holds(self, other: Any, relation: Callable) -> bool:
        if not isinstance(other, Counter):
            return NotImplemented
        return all(relation(self[key], other[key]) for key in {**self, **other})

    def __add__(self, other: Counter) -> Counter:
        return self._merged(other, lambda a, b: a + b)

    def __sub__(self, other: Counter) -> Counter:
        return self._merged(other, lambda a, b: a - b)

    def __or__(self, other: Counter) -> Counter:
        return self._merged(other, max)

    def __and__(self, other: Counter) -> Counter:
        return self._merged(other, min)

    def __iadd__(self, other: Counter) -> Counter:
        return self._absorb(other, lambda a, b: a + b)

    def __isub__(self, other: Counter) -> Counter:
        return self._absorb(other, lambda a, b: a - b)

    def __ior__(self, other: Counter) -> Counter:
        return self._absorb(other, max)

    def __iand__(self, other: Counter) -> Counter:
        return self._absorb(other, min)

    def __pos__(self) -> Counter:
        return self + Counter()

    def __neg__(self) -> Counter:
        return Counter() - self

    def __eq__(self, other: object) -> bool:
        return self._holds(other, lambda a, b: a == b)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __le__(self, other: Counter) -> bool:
        return self._holds(other, lambda a, b: a <= b)

    def __ge__(self, other: Counter) -> bool:
        return self._holds(other, lambda a, b: a >= b)

    def __lt__(self, other: Counter) -> bool:
        return self <= other and self != other

    def __gt__(self, other: Counter) -> bool:
        return self >= other and self != other


def _checked_fields(typename: str, given: Any, rename: bool) -> tuple:
    names = given.replace(",", " ").split() if isinstance(given, str) else [str(name) for name in given]
    for position, name in enumerate([typename, *names], -1):
        if not name.isidentifier():
            fault = "Type names and field names must be valid identifiers"
        elif iskeyword(name):
            fault = "Type names and field names cannot be a keyword"
        elif position >= 0 and name.startswith("_"):
            fault = "Field names cannot start with an underscore"
        elif position >= 0 and name in names[:position]:
            fault = "Encountered duplicate field name"
        else:
            continue
        if not rename or position < 0:
            raise ValueError(f"{fault}: {name!r}")
        names[position] = f"_{position}"
    return tuple(names)


def _field(position: int) -> property:
    def refuse(record: tuple, value: Any) -> None:
        raise AttributeError("can't set attribute")

    return property(lambda record: tuple.__getitem__(record, position), refuse)


def namedtuple(
    typename: str,
    field_names: Any,
    *,
    rename: bool = False,
    defaults: Iterable | None = None,
    module: str | None = None,
) -> type:
    fields = _checked_fields(typename, field_names, rename)
    size = len(fields)
    fallbacks = tuple(defaults or ())
    if len(fallbacks) > size:
        raise TypeError("Got more default values than field names")
    field_defaults = dict(zip(fields[size - len(fallbacks) :], fallbacks))

    def __new__(cls: type, /, *args: Any, **kwargs: Any) -> tuple:
        if kwargs or len(args) != size:
            # Older scripts give defaults by assigning to __new__.__defaults__.
            assigned = __new__.__defaults__
            known = dict(zip(fields[size - len(assigned) :], assigned)) if assigned else field_defaults
            bound = bind(typename + ".__new__", fields, (), known, args, kwargs)
            args = [bound[name] for name in fields]
        return tuple.__new__(cls, args)

    __new__.__annotations__, __new__._parameters = {}, (("_cls", *fields), (), field_defaults)

    def _make(cls: type, iterable: Iterable) -> tuple:
        record = tuple.__new__(cls, iterable)
        if len(record) != size:
            raise TypeError(f"Expected {size} arguments, got {len(record)}")
        return record

    def _replace(self: tuple, /, **changes: Any) -> tuple:
        unknown = [name for name in changes if name not in fields]
        if unknown:
            raise ValueError(f"Got unexpected field names: {unknown!r}")
        return self._make([changes.get(name, old) for name, old in zip(fields, self)])

    def __repr__(self: tuple) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in zip(fields, self))})"

    body = {name: _field(position) for position, name in enumerate(fields)}
    body.update(
        __new__=__new__,
        __repr__=__repr__,
        __slots__=(),
        __match_args__=fields,
        _fields=fields,
        _field_defaults=field_defaults,
        _make=classmethod(_make),
        _replace=_replace,
    )
    body["_asdict"] = lambda self: dict(zip(fields, self))
    body["__doc__"] = f"{typename}({', '.join(fields)})"
    body["__module__"] = module or sys._getframe(1).f_globals.get("__name__", "__main__")
    return type(typename, (tuple,), body)
