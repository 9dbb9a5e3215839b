"""Higher-order functions."""

from __future__ import annotations

from _functools import Memo, reduce
from collections import namedtuple

__all__ = [
    "cache",
    "cached_property",
    "cmp_to_key",
    "lru_cache",
    "partial",
    "partialmethod",
    "reduce",
    "singledispatch",
    "singledispatchmethod",
    "total_ordering",
    "update_wrapper",
    "wraps",
]
WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
WRAPPER_UPDATES = ("__dict__",)
_CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize", module="functools")


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: tuple = WRAPPER_ASSIGNMENTS, updated: tuple = WRAPPER_UPDATES
) -> Any:
    for name in assigned:
        if hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: tuple = WRAPPER_ASSIGNMENTS, updated: tuple = WRAPPER_UPDATES) -> Callable:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


class partial:
    def __init__(self, func: Callable, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func) is partial:
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        if self.keywords:
            keywords = self.keywords | keywords
        return self.func(*self.args, *args, **keywords)

    def __repr__(self) -> str:
        parts = [repr(self.func), *map(repr, self.args), *(f"{key}={value!r}" for key, value in self.keywords.items())]
        return f"functools.partial({', '.join(parts)})"

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)


class partialmethod:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        self.func, self.args, self.keywords = func, args, keywords

    def __get__(self, instance: Any, owner: type | None = None) -> Callable:
        if instance is None and not isinstance(self.func, (classmethod, staticmethod)):
            return lambda receiver, /, *args, **keywords: self.__get__(receiver, owner)(*args, **keywords)
        bound = self.func.__get__(instance, owner) if hasattr(self.func, "__get__") else partial(self.func, instance)
        return partial(bound, *self.args, **self.keywords)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Callable:
    if callable(maxsize):
        return lru_cache(128, typed)(maxsize)
    if maxsize is not None and not isinstance(maxsize, int):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    limit = None if maxsize is None else max(maxsize, 0)

    def decorate(function: Callable) -> Callable:
        memo = update_wrapper(_Cached(function, -1 if limit is None else limit, typed), function)
        memo._parameters = {"maxsize": limit, "typed": typed}
        return memo

    return decorate


class _Cached(Memo):
    def cache_parameters(self) -> dict:
        return dict(self._parameters)

    def cache_info(self) -> tuple:
        hits, misses, size = self._statistics()
        return _CacheInfo(hits, misses, self._parameters["maxsize"], size)

    def __get__(self, instance: Any, owner: type | None = None) -> Callable:
        return self if instance is None else _Method(self, instance)


_Method = type(partial(len).__repr__)


def cache(user_function: Callable, /) -> Callable:
    return lru_cache(None)(user_function)


class cached_property:
    def __init__(self, func: Callable) -> None:
        self.func, self.attrname, self.__doc__ = func, None, func.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if not hasattr(instance, "__dict__"):
            raise TypeError(
                f"No '__dict__' attribute on {type(instance).__name__!r} instance to cache {self.attrname!r} property."
            )
        value = instance.__dict__[self.attrname] = self.func(instance)
        return value


def cmp_to_key(mycmp: Callable) -> type:
    class KeyWrapper:
        __slots__ = ("obj",)

        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) < 0

        def __le__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) <= 0

        def __gt__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) > 0

        def __ge__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) >= 0

        def __eq__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) == 0

    return KeyWrapper


def _derived_comparison(known: str, wanted: str) -> Callable:
    same_direction = known[2] == wanted[2]
    accepts_equal = wanted[3] == "e"
    # The negation of < is exactly >=, and so on. Every other pair differs on equal operands.
    exact = not same_direction and known[3] != wanted[3]

    def compare(self: Any, other: Any) -> bool:
        answer = getattr(type(self), known)(self, other)
        if answer is NotImplemented:
            return answer
        holds = bool(answer) == same_direction
        if exact:
            return holds
        return (holds or self == other) if accepts_equal else (holds and self != other)

    compare.__name__ = wanted
    return compare


def total_ordering(cls: type) -> type:
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    defined = [name for name in names if any(name in owner.__dict__ for owner in cls.__mro__[:-1])]
    if not defined:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in defined:
            setattr(cls, name, _derived_comparison(defined[0], name))
    return cls


def _dispatch_types(hint: Any) -> tuple:
    if isinstance(hint, type):
        return (hint,)
    members = getattr(hint, "__args__", ())
    if not members or isinstance(getattr(hint, "__origin__", None), type):
        raise TypeError(f"Invalid first argument to `register()`: {hint!r} is not a class or union type.")
    return members


def singledispatch(func: Callable) -> Callable:
    registry = {object: func}

    def dispatch(cls: type) -> Callable:
        best = next(owner for owner in cls.__mro__ if owner in registry)
        for candidate in registry:
            if issubclass(cls, candidate) and issubclass(candidate, best):
                best = candidate
        return registry[best]

    def register(cls: Any, func: Callable | None = None) -> Callable:
        if func is None:
            if isinstance(cls, type) or hasattr(cls, "__args__"):
                return lambda function: register(cls, function)
            from _hints import annotations_of

            func = cls
            hints = annotations_of(getattr(func, "__func__", func))
            if not hints:
                raise TypeError(
                    f"Invalid first argument to `register()`: {func!r}. Use either `@register(some_class)` "
                    "or plain `@register` on an annotated function."
                )
            cls = next(iter(hints.values()))
        for member in _dispatch_types(type(None) if cls is None else cls):
            registry[member] = func
        return func

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if not args:
            raise TypeError(f"{func.__name__} requires at least 1 positional argument")
        return dispatch(type(args[0]))(*args, **kwargs)

    update_wrapper(wrapper, func)
    wrapper.register, wrapper.dispatch, wrapper.registry = register, dispatch, registry
    return wrapper


class singledispatchmethod:
    def __init__(self, func: Any) -> None:
        self.func, self.dispatcher = func, singledispatch(func)
        self.register = self.dispatcher.register

    def __get__(self, instance: Any, owner: type | None = None) -> Callable:
        def method(*args: Any, **kwargs: Any) -> Any:
            return self.dispatcher.dispatch(type(args[0])).__get__(instance, owner)(*args, **kwargs)

        method.register = self.register
        return update_wrapper(method, self.func)
