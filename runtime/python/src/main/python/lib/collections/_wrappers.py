"""Containers that forward to others."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence


class ChainMap(MutableMapping):
    __module__ = "collections"

    def __init__(self, *maps: dict) -> None:
        self.maps = list(maps) if maps else [{}]

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def pop(self, key: Any, *default: Any) -> Any:
        if key not in self.maps[0] and not default:
            raise KeyError(f"Key not found in the first mapping: {key!r}")
        return self.maps[0].pop(key, *default)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __iter__(self) -> Iterator:
        return iter({key: None for layer in reversed(self.maps) for key in layer})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, key: object) -> bool:
        return any(key in layer for layer in self.maps)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.maps))})"

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def popitem(self) -> tuple:
        return self.maps[0].popitem()

    def clear(self) -> None:
        self.maps[0].clear()

    def copy(self) -> ChainMap:
        return type(self)(self.maps[0].copy(), *self.maps[1:])

    __copy__ = copy

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None) -> ChainMap:
        return cls(dict.fromkeys(iterable, value))

    def __ior__(self, other: Any) -> ChainMap:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> ChainMap:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> ChainMap:
        return type(self)({**other, **self}) if isinstance(other, Mapping) else NotImplemented

    def new_child(self, m: dict | None = None, **kwargs: Any) -> ChainMap:
        front = {} if m is None else m
        front.update(kwargs)
        return type(self)(front, *self.maps)

    @property
    def parents(self) -> ChainMap:
        return type(self)(*self.maps[1:])


class _Wrapper:
    """What follows directly from keeping the contents in `data`."""

    def _bare(self, other: Any) -> Any:
        return other.data if isinstance(other, _Wrapper) else other

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __contains__(self, item: Any) -> bool:
        return self._bare(item) in self.data

    def __eq__(self, other: object) -> bool:
        return self.data == self._bare(other)


class UserDict(_Wrapper, MutableMapping):
    __module__ = "collections"

    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data = {}
        self.update(dict or (), **kwargs)

    def __getitem__(self, key: Any) -> Any:
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __iter__(self) -> Iterator:
        return iter(self.data)

    def __or__(self, other: Any) -> UserDict:
        return type(self)(self.data | self._bare(other))

    def __ror__(self, other: Any) -> UserDict:
        return type(self)(other | self.data)

    def __ior__(self, other: Any) -> UserDict:
        self.data |= self._bare(other)
        return self

    def copy(self) -> UserDict:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, data=dict(self.data))
        return twin

    __copy__ = copy

    @classmethod
    def fromkeys(cls, iterable: Iterable, value: Any = None) -> UserDict:
        return cls({key: value for key in iterable})


class _Ordered(_Wrapper):
    def __lt__(self, other: Any) -> bool:
        return self.data < self._bare(other)

    def __le__(self, other: Any) -> bool:
        return self.data <= self._bare(other)

    def __gt__(self, other: Any) -> bool:
        return self.data > self._bare(other)

    def __ge__(self, other: Any) -> bool:
        return self.data >= self._bare(other)

    def __add__(self, other: Any) -> Any:
        return type(self)(self.data + type(self.data)(self._bare(other)))

    def __radd__(self, other: Any) -> Any:
        return type(self)(type(self.data)(other) + self.data)

    def __mul__(self, times: int) -> Any:
        return type(self)(self.data * times)

    __rmul__ = __mul__


class UserList(_Ordered, MutableSequence):
    __module__ = "collections"

    def __init__(self, initlist: Iterable | None = None) -> None:
        self.data = list(initlist or ())

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def append(self, item: Any) -> None:
        self.data.append(item)

    def extend(self, other: Iterable) -> None:
        self.data.extend(self._bare(other))

    def sort(self, /, **options: Any) -> None:
        self.data.sort(**options)

    def copy(self) -> UserList:
        return type(self)(self)

    __copy__ = copy


def _string_method(name: str, rewrap: bool) -> Callable:
    def method(self: UserString, *args: Any, **kwargs: Any) -> Any:
        result = getattr(self.data, name)(*map(self._bare, args), **kwargs)
        return type(self)(result) if rewrap else result

    return method


class UserString(_Ordered, Sequence):
    __module__ = "collections"

    def __init__(self, seq: Any) -> None:
        self.data = str(seq)

    def __str__(self) -> str:
        return self.data

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __getitem__(self, i: Any) -> UserString:
        return type(self)(self.data[i])

    def __hash__(self) -> int:
        return hash(self.data)


for _name in (
    "__mod__ capitalize casefold center expandtabs ljust lower lstrip removeprefix "
    "removesuffix replace rjust rstrip strip swapcase title translate upper zfill"
).split():
    setattr(UserString, _name, _string_method(_name, True))
for _name in (
    "count encode endswith find format index isalnum isalpha isascii isdecimal isnumeric isdigit islower isspace "
    "format_map isidentifier isprintable istitle isupper "
    "join partition rfind rindex rpartition rsplit split splitlines startswith"
).split():
    setattr(UserString, _name, _string_method(_name, False))
