"""The classes of typing that CPython writes in C. Like those, they leave the hard parts to typing itself."""

from __future__ import annotations

import sys


def _typing() -> Any:
    return sys.modules["typing"]


def _idfunc(*args: Any) -> Any:
    return args[-1]


class _Final:
    def __init_subclass__(cls) -> None:
        if _Final not in cls.__bases__:
            raise TypeError(f"type 'typing.{cls.__base__.__name__}' is not an acceptable base type")
        cls.__module__ = "typing"

    def __mro_entries__(self, bases: tuple) -> tuple:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


def _start(self: Any, name: str) -> None:
    if not isinstance(name, str):
        raise TypeError(f"{type(self).__name__.lower()}() argument 'name' must be str, not {type(name).__name__}")
    self.__name__, self.__module__ = name, sys._getframemodulename(2)


class _Named:
    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return self.__name__


class _Variable(_Named):
    def _constrain(self, bound: Any, covariant: bool, contravariant: bool, infer_variance: bool) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if infer_variance and (covariant or contravariant):
            raise ValueError("Variance cannot be specified with infer_variance.")
        self.__bound__ = None if bound is None else _typing()._type_check(bound, "Bound must be a type.")
        self.__covariant__, self.__contravariant__ = bool(covariant), bool(contravariant)
        self.__infer_variance__ = bool(infer_variance)

    def __or__(self, other: Any) -> Any:
        return _typing()._make_union(self, other)

    def __ror__(self, other: Any) -> Any:
        return _typing()._make_union(other, self)

    def __repr__(self) -> str:
        sign = "" if self.__infer_variance__ else "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return sign + self.__name__


class TypeVar(_Variable, _Final):
    def __init__(
        self,
        name: str,
        *constraints: Any,
        bound: Any = None,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        _start(self, name)
        self._constrain(bound, covariant, contravariant, infer_variance)
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        self.__constraints__ = constraints

    def _postpone(self, compute: Callable, is_constrained: bool) -> None:
        """A type parameter's bound or constraints are evaluated when they are first read."""
        self._postponed = "__constraints__" if is_constrained else "__bound__", compute
        delattr(self, self._postponed[0])

    def __getattr__(self, name: str) -> Any:
        postponed, compute = self.__dict__.get("_postponed", (None, None))
        if name != postponed:
            raise AttributeError(f"'typing.TypeVar' object has no attribute {name!r}", name=name, obj=self)
        return self.__dict__.setdefault(name, compute())

    def __typing_subst__(self, arg: Any) -> Any:
        return _typing()._typevar_subst(self, arg)


class _Part:
    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __eq__(self, other: object) -> bool:
        return self.__origin__ == other.__origin__ if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        shown = self.__origin__.__name__ if isinstance(self.__origin__, ParamSpec) else repr(self.__origin__)
        return f"{shown}.{type(self).__name__.removeprefix('ParamSpec').lower()}"


class ParamSpecArgs(_Part, _Final):
    pass


class ParamSpecKwargs(_Part, _Final):
    pass


class ParamSpec(_Variable, _Final):
    def __init__(
        self,
        name: str,
        *,
        bound: Any = None,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> None:
        _start(self, name)
        self._constrain(bound, covariant, contravariant, infer_variance)

    args, kwargs = property(ParamSpecArgs), property(ParamSpecKwargs)

    def __typing_subst__(self, arg: Any) -> Any:
        return _typing()._paramspec_subst(self, arg)

    def __typing_prepare_subst__(self, alias: Any, args: tuple) -> tuple:
        return _typing()._paramspec_prepare_subst(self, alias, args)


class TypeVarTuple(_Named, _Final):
    def __init__(self, name: str) -> None:
        _start(self, name)

    def __iter__(self) -> Iterator:
        yield _typing().Unpack[self]

    def __typing_subst__(self, arg: Any) -> Any:
        raise TypeError("Substitution of bare TypeVarTuple is not supported")

    def __typing_prepare_subst__(self, alias: Any, args: tuple) -> tuple:
        return _typing()._typevartuple_prepare_subst(self, alias, args)


class TypeAliasType(_Named, _Final):
    def __init__(self, name: str, value: Any, *, type_params: tuple = (), _lazy: bool = False) -> None:
        """A type statement passes a function that computes the value."""
        _start(self, name)
        self._value, self._lazy, self.__type_params__ = value, _lazy, type_params
        self.__parameters__ = tuple(next(iter(p)) if isinstance(p, TypeVarTuple) else p for p in type_params)

    @property
    def __value__(self) -> Any:
        if self._lazy:
            self._value, self._lazy = self._value(), False
        return self._value

    def __getitem__(self, args: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return type(list[int])(self, args)

    __or__, __ror__ = _Variable.__or__, _Variable.__ror__


class Generic:
    """Abstract base class for generic types."""

    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls, params: Any) -> Any:
        return _typing()._generic_class_getitem(cls, params)

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        _typing()._generic_init_subclass(cls, *args, **kwargs)
