"""The methods that CPython's dataclasses writes as text and compiles."""

from __future__ import annotations

import operator

import _core

_COMPARISONS = {"==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def values_of(fields: list) -> Callable:
    """Gives a function from an instance to the tuple of some fields."""
    names = [field.name for field in fields]
    return operator.attrgetter(*names) if len(names) > 1 else lambda self: tuple([getattr(self, n) for n in names])


def _named(function: Callable, name: str, globals: dict) -> Callable:
    function.__name__, function.__module__ = name, globals.get("__name__")
    return function


def initialiser(
    fields: list,
    positional: list,
    by_keyword: list,
    frozen: bool,
    post_init: bool,
    self_name: str,
    globals: dict,
    slots: bool,
) -> Callable:
    from dataclasses import _FIELD_INITVAR, _HAS_DEFAULT_FACTORY, MISSING

    parameters = [*positional, *by_keyword]
    places = {field.name: place for place, field in enumerate(parameters)}
    passed_on = [places[f.name] for f in fields if f._field_type is _FIELD_INITVAR]
    steps = [
        (f.name, places.get(f.name), f.default_factory, f.default)
        for f in fields
        if f._field_type is not _FIELD_INITVAR
        and (f.init or f.default_factory is not MISSING or (slots and f.default is not MISSING))
    ]
    assign = object.__setattr__ if frozen else setattr

    def body(self: Any, *values: Any) -> None:
        for name, place, factory, default in steps:
            value = default if place is None else values[place]
            if factory is not MISSING and (place is None or value is _HAS_DEFAULT_FACTORY):
                value = factory()
            assign(self, name, value)
        if post_init:
            self.__post_init__(*[values[place] for place in passed_on])

    is_plain = (
        not frozen and not post_init and [step[:3] for step in steps] == [(*pair, MISSING) for pair in places.items()]
    )
    function = _core.function("__init__", (self_name, *places), 1 + len(positional), None if is_plain else body)
    defaults = {
        f.name: _HAS_DEFAULT_FACTORY if f.default is MISSING else f.default
        for f in parameters
        if f.default is not MISSING or f.default_factory is not MISSING
    }
    function.__defaults__ = tuple(defaults[f.name] for f in positional if f.name in defaults)
    function.__kwdefaults__ = {f.name: defaults[f.name] for f in by_keyword if f.name in defaults} or None
    function.__annotations__ = {**{field.name: field.type for field in parameters}, "return": None}
    _core.set_globals(function, globals)
    return function


def representation(fields: list, globals: dict) -> Callable:
    def show(self: Any) -> str:
        return f"{self.__class__.__qualname__}({', '.join([f'{f.name}={getattr(self, f.name)!r}' for f in fields])})"

    # pprint knows a repr that was written for a dataclass by this name.
    show.__qualname__ = "__create_fn__.<locals>.__repr__"
    return _named(show, "__repr__", globals)


def guards(cls: type, fields: list, globals: dict, error: type) -> tuple:
    names = {field.name for field in fields}

    def assign(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in names:
            raise error(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def delete(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise error(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    return _named(assign, "__setattr__", globals), _named(delete, "__delattr__", globals)


def comparison(name: str, symbol: str, values: Callable, globals: dict) -> Callable:
    holds = _COMPARISONS[symbol]

    def compare(self: Any, other: Any) -> Any:
        return holds(values(self), values(other)) if other.__class__ is self.__class__ else NotImplemented

    return _named(compare, name, globals)


def hasher(values: Callable, globals: dict) -> Callable:
    return _named(lambda self: hash(values(self)), "__hash__", globals)
