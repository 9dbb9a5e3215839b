"""Shallow and deep copies."""

from __future__ import annotations


class Error(Exception):
    pass


error = Error
_ATOMS = {
    type(None),
    type(...),
    type(NotImplemented),
    bool,
    int,
    float,
    complex,
    str,
    bytes,
    range,
    slice,
    property,
    type(len),
    type(lambda: 0),
}
_CONTAINERS = (list, dict, set, bytearray)
_VALUES = (int, float, complex, str, bytes)


def _slot_names(cls: type) -> Iterator[str]:
    for owner in cls.__mro__:
        slots = owner.__dict__.get("__slots__", ())
        for name in [slots] if isinstance(slots, str) else slots:
            if not name.startswith("__"):
                yield name
            elif not name.endswith("__"):
                yield f"_{owner.__name__.lstrip('_')}{name}"


def _defines(cls: type, name: str) -> bool:
    return any(name in owner.__dict__ for owner in cls.__mro__ if owner.__module__ != "builtins")


def _blank(x: Any, part: Callable) -> Any:
    """An object of x's class with only what cannot be set afterwards."""
    cls = type(x)
    if _defines(cls, "__getnewargs__"):
        return cls.__new__(cls, *map(part, x.__getnewargs__()))
    if isinstance(x, BaseException):
        return cls(*map(part, x.args))
    for base in (tuple, frozenset):
        if isinstance(x, base):
            return base.__new__(cls, [part(item) for item in x])
    for base in _VALUES:
        if isinstance(x, base):
            return base.__new__(cls, x[:] if base is str else base(x))
    for base in _CONTAINERS:
        if isinstance(x, base):
            return base.__new__(cls)
    if cls.__module__ == "builtins" and cls is not object:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    return object.__new__(cls)


def _restore(twin: Any, state: Any) -> None:
    if hasattr(twin, "__setstate__"):
        twin.__setstate__(state)
    else:
        twin.__dict__.update(state)


def _rebuild(x: Any, part: Callable, memo: dict) -> Any:
    cls = type(x)
    if _defines(cls, "__reduce__"):
        recipe = x.__reduce__()
        if isinstance(recipe, str):
            return x
        maker, args, state, items, pairs = (*recipe, None, None, None)[:5]
        twin = memo[id(x)] = maker(*map(part, args))
        if state is not None:
            _restore(twin, part(state))
        for item in items or ():
            twin.append(part(item))
        for key, value in pairs or ():
            twin[part(key)] = part(value)
        return twin
    twin = memo[id(x)] = _blank(x, part)
    if _defines(cls, "__getstate__"):
        _restore(twin, part(x.__getstate__()))
    else:
        if getattr(x, "__dict__", None):
            _restore(twin, {name: part(value) for name, value in x.__dict__.items()})
        for name in _slot_names(cls):
            if hasattr(x, name):
                object.__setattr__(twin, name, part(getattr(x, name)))
    if isinstance(x, dict):
        for key, value in x.items():
            twin[part(key)] = part(value)
    elif isinstance(x, set):
        twin.update([part(item) for item in x])
    elif isinstance(x, (list, bytearray)):
        twin.extend([part(item) for item in x])
    return twin


def copy(x: Any) -> Any:
    cls = type(x)
    if cls in _ATOMS or cls is tuple or cls is frozenset or isinstance(x, type):
        return x
    if cls in _CONTAINERS:
        return x.copy()
    if hasattr(cls, "__copy__"):
        return x.__copy__()
    return _rebuild(x, lambda item: item, {})


def deepcopy(x: Any, memo: dict | None = None) -> Any:
    cls = type(x)
    if cls in _ATOMS or isinstance(x, type):
        return x
    if memo is None:
        memo = {}
    key = id(x)
    if key in memo:
        return memo[key]
    # The original must outlive the memo, or its id could be used again.
    memo.setdefault("originals", []).append(x)
    if cls is list:
        twin = memo[key] = []
        for item in x:
            twin.append(deepcopy(item, memo))
    elif cls is dict:
        twin = memo[key] = {}
        for name, item in x.items():
            twin[deepcopy(name, memo)] = deepcopy(item, memo)
    elif cls is tuple:
        items = tuple([deepcopy(item, memo) for item in x])
        twin = memo.setdefault(key, x if all(a is b for a, b in zip(items, x)) else items)
    elif hasattr(cls, "__deepcopy__"):
        twin = memo[key] = x.__deepcopy__(memo)
    elif cls.__name__ == "method":
        twin = cls(x.__func__, deepcopy(x.__self__, memo))
    else:
        twin = _rebuild(x, lambda item: deepcopy(item, memo), memo)
    return twin
