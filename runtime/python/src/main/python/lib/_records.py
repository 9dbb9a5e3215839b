"""Tuples with named items and further attributes, as os.stat_result and time.struct_time are."""

from __future__ import annotations


class Record(tuple):
    """A subclass names its items in `items`, and the attributes that are no items in `extras`."""

    def __init_subclass__(cls, items: str = "", extras: str = "") -> None:
        if items:
            cls.__match_args__, cls._extras = tuple(items.split()), extras.split()
            cls.n_sequence_fields = len(cls.__match_args__)
            cls.n_fields = cls.n_sequence_fields + len(cls._extras)
            for place, name in enumerate(cls.__match_args__):
                if name not in cls._extras:
                    setattr(cls, name, property(lambda self, place=place: self[place]))

    def __new__(cls, sequence: Iterable, dict: dict | None = None) -> Record:
        values, size = tuple(sequence), cls.n_sequence_fields
        if not size <= len(values) <= cls.n_fields:
            bound = f"at least {size}" if len(values) < size else f"at most {cls.n_fields}"
            raise TypeError(
                f"{cls.__module__}.{cls.__name__}() takes an {bound}-sequence ({len(values)}-sequence given)"
            )
        self = tuple.__new__(cls, values[:size])
        for place, name in enumerate(cls._extras, size):
            setattr(self, name, values[place] if place < len(values) else (dict or {}).get(name))
        return self

    def __reduce__(self) -> tuple:
        return type(self), (tuple(self), {name: getattr(self, name) for name in self._extras})

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in zip(self.__match_args__, self))
        return f"{type(self).__module__}.{type(self).__name__}({shown})"
