from collections import abc, deque


class Registry(abc.MutableMapping):
    def __init__(self):
        self._items = {}

    def __getitem__(self, key):
        return self._items[key]

    def __setitem__(self, key, value):
        self._items[key] = value

    def __delitem__(self, key):
        del self._items[key]

    def __iter__(self):
        return iter(self._items)

    def __len__(self):
        return len(self._items)


class Squares(abc.Sequence):
    def __len__(self):
        return 5

    def __getitem__(self, i):
        return range(5)[i] ** 2


registry = Registry()
registry.update({"a": 1}, b=2)
print(registry.setdefault("c", 3), registry.pop("a"), list(registry.values()), registry == {"b": 2, "c": 3})
print(sorted(registry.keys() & {"b", "z"}), {**registry}, list(reversed(Squares())), Squares().index(9), 4 in Squares())
kinds = (abc.Iterable, abc.Iterator, abc.Sequence, abc.MutableSequence, abc.Mapping, abc.Set, abc.Hashable, abc.Callable, abc.Generator)
for value in ([], "", {}, set(), (), range(1), deque(), iter([]), (x for x in ""), len, 3, {}.keys()):
    print(type(value).__name__, [kind.__name__ for kind in kinds if isinstance(value, kind)])
match registry, Squares():
    case {"b": b}, [first, *_]:
        print(b, first)
