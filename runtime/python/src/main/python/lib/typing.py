"""Type hints, as far as they exist at run time."""

from __future__ import annotations

import collections.abc
import sys
from abc import ABCMeta

from _hint_forms import (
    Annotated,
    Any,
    AnyStr,
    ClassVar,
    Concatenate,
    Final,
    ForwardRef,
    Generic,
    Literal,
    LiteralString,
    Never,
    NewType,
    NoReturn,
    NotRequired,
    Optional,
    ParamSpec,
    ParamSpecArgs,
    ParamSpecKwargs,
    Required,
    Self,
    TypeAlias,
    TypeAliasType,
    TypeGuard,
    TypeVar,
    TypeVarTuple,
    Union,
    Unpack,
    _Alias,
    _as_hint,
    _mapped,
    get_args,
    get_origin,
)
from _hints import resolve, scope_of

__all__ = (
    "AbstractSet Annotated Any AnyStr AsyncContextManager AsyncGenerator AsyncIterable AsyncIterator Awaitable "
    "BinaryIO Callable ChainMap ClassVar Collection Concatenate Container ContextManager Coroutine Counter "
    "DefaultDict Deque Dict Final ForwardRef FrozenSet Generator Generic Hashable IO ItemsView Iterable Iterator "
    "KeysView List Literal LiteralString Mapping MappingView Match MutableMapping MutableSequence MutableSet "
    "NamedTuple Never NewType NoReturn NotRequired Optional OrderedDict ParamSpec Pattern Protocol Required "
    "Reversible Self Sequence Set Sized SupportsAbs SupportsBytes SupportsFloat SupportsIndex SupportsInt "
    "SupportsRound TYPE_CHECKING Text TextIO Tuple Type TypeAlias TypeAliasType TypeGuard TypeVar TypeVarTuple "
    "TypedDict Union Unpack ValuesView assert_never assert_type cast dataclass_transform final get_args "
    "get_origin get_type_hints is_typeddict no_type_check overload override runtime_checkable "
    "ParamSpecArgs ParamSpecKwargs clear_overloads get_overloads reveal_type"
).split()

TYPE_CHECKING = False
Text = str


def _protocol_members(cls: type) -> list[str]:
    machinery = (
        "__module__ __qualname__ __doc__ __dict__ __weakref__ __slots__ __annotations__ "
        "__parameters__ __orig_bases__ __abstractmethods__ __init__ _is_protocol _is_runtime "
        "__type_params__ __final__"
    ).split()
    names = [
        name
        for owner in cls.__mro__
        if owner.__dict__.get("_is_protocol")
        for name in (*owner.__dict__, *owner.__dict__.get("__annotations__", ()))
    ]
    return [name for name in names if name not in machinery and not name.startswith("_abc_")]


class _ProtocolMeta(ABCMeta):
    def __init__(cls, name: str, bases: tuple, namespace: dict, **kwargs: object) -> None:
        cls._is_protocol = any(base.__name__ == "Protocol" and base.__module__ == __name__ for base in bases)
        if cls._is_protocol and "__init__" not in namespace:
            cls.__init__ = _refuse_protocol

    def _matches(cls, subject: object, kind: type) -> bool:
        if cls._is_protocol and not getattr(cls, "_is_runtime", False):
            raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
        return ABCMeta.__subclasscheck__(cls, kind) or (
            cls._is_protocol and all(hasattr(subject, name) for name in _protocol_members(cls))
        )

    def __instancecheck__(cls, instance: object) -> bool:
        return cls._matches(instance, type(instance))

    def __subclasscheck__(cls, other: type) -> bool:
        if cls._is_protocol and getattr(cls, "_is_runtime", False):
            if not all(callable(getattr(cls, name, None)) for name in _protocol_members(cls)):
                raise TypeError("Protocols with non-method members don't support issubclass()")
        return cls._matches(other, other)


def _refuse_protocol(self: object, *args: object, **kwargs: object) -> None:
    if type(self)._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    initializers = (owner.__dict__.get("__init__", _refuse_protocol) for owner in type(self).__mro__)
    next(found for found in initializers if found is not _refuse_protocol)(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()


def runtime_checkable(cls: type) -> type:
    cls._is_runtime = True
    return cls


def _supports(name: str) -> type:
    return runtime_checkable(
        _ProtocolMeta("Supports" + name, (Protocol,), {f"__{name.lower()}__": _refuse_protocol, "__module__": __name__})
    )


SupportsInt, SupportsFloat, SupportsIndex, SupportsAbs, SupportsRound, SupportsBytes = map(
    _supports, "Int Float Index Abs Round Bytes".split()
)


class _NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: tuple, body: dict) -> type:
        if not bases:
            return super().__new__(mcls, name, bases, body)
        names = list(body.get("__annotations__", ()))
        for earlier, field in zip(names, names[1:]):
            if earlier in body and field not in body:
                raise TypeError(f"Non-default namedtuple field {field} cannot follow default field {earlier}")
        cls = collections.namedtuple(
            name, names, defaults=[body[field] for field in names if field in body], module=body["__module__"]
        )
        cls.__new__.__annotations__ = body.get("__annotations__", {})
        for key, value in body.items():
            if key not in names and key not in ("__classcell__", "__orig_bases__"):
                setattr(cls, key, value)
        if Generic in bases:
            cls.__class_getitem__ = Generic.__dict__["__class_getitem__"]
        return cls

    def __call__(cls, typename: str, fields: Iterable = (), /, **kwargs: object) -> type:
        return _NamedTupleMeta(typename, (cls,), {"__annotations__": dict(fields, **kwargs), "__module__": "__main__"})


class NamedTuple(metaclass=_NamedTupleMeta):
    pass


class _TypedDictMeta(type):
    def __new__(mcls, name: str, bases: tuple, body: dict, total: bool = True) -> type:
        cls = super().__new__(mcls, name, (dict,), body)
        hints, required = {}, set()
        for base in bases:
            if isinstance(base, _TypedDictMeta):
                hints.update(base.__annotations__)
                required.update(base.__required_keys__)
        for key, hint in body.get("__annotations__", {}).items():
            hints[key] = hint
            if get_origin(hint) is Required or (total and get_origin(hint) is not NotRequired):
                required.add(key)
        cls.__annotations__, cls.__total__ = hints, total
        cls.__required_keys__, cls.__optional_keys__ = frozenset(required), frozenset(hints) - required
        return cls

    def __init__(cls, *args: object, **kwargs: object) -> None:
        pass

    def __call__(cls, /, *args: object, **kwargs: object) -> object:
        if cls is not TypedDict:
            return dict(*args, **kwargs)
        return _TypedDictMeta(args[0], (), {"__annotations__": dict(args[1])}, **kwargs)

    def __instancecheck__(cls, instance: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")


class TypedDict(metaclass=_TypedDictMeta):
    pass


class IO(Generic):
    pass


class TextIO(IO):
    pass


class BinaryIO(IO):
    pass


def is_typeddict(tp: object) -> bool:
    return isinstance(tp, _TypedDictMeta)


def cast(typ: object, val: object) -> object:
    return val


def assert_type(val: object, typ: object, /) -> object:
    return val


def assert_never(arg: object, /) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def _marker(name: str) -> object:
    def mark(f: object) -> object:
        try:
            setattr(f, name, True)
        except (AttributeError, TypeError):
            pass
        return f

    return mark


final, override, no_type_check = map(_marker, ("__final__", "__override__", "__no_type_check__"))


def dataclass_transform(**options: object) -> object:
    return lambda target: target


def reveal_type(obj: object, /) -> object:
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


_overloads = {}


def _overloads_of(func: object) -> dict:
    function = getattr(func, "__func__", func)
    return _overloads.setdefault((function.__module__, function.__qualname__), {})


def get_overloads(func: object) -> list:
    return list(_overloads_of(func).values())


def clear_overloads() -> None:
    _overloads.clear()


def overload(func: object) -> object:
    code = getattr(getattr(func, "__func__", func), "__code__", None)
    if code is not None:
        _overloads_of(func)[code.co_firstlineno] = func

    def unimplemented(*args: object, **kwargs: object) -> None:
        raise NotImplementedError("You should not call an overloaded function.")

    return unimplemented


def get_type_hints(
    obj: object, globalns: dict | None = None, localns: dict | None = None, include_extras: bool = False
) -> dict:
    names = {**(globalns or scope_of(obj)), **(localns or {})}

    def settle(hint: object) -> object:
        hint = resolve(hint.__forward_arg__ if isinstance(hint, ForwardRef) else hint, names)
        while not include_extras and get_origin(hint) in (Annotated, Required, NotRequired):
            hint = hint.__args__[0]
        return _as_hint(hint)

    if isinstance(obj, type):
        given = {
            name: hint
            for owner in reversed(obj.__mro__)
            for name, hint in owner.__dict__.get("__annotations__", {}).items()
        }
    else:
        given = getattr(obj, "__annotations__", {})
    return {name: _mapped(hint, settle) for name, hint in given.items()}


_ORIGINS = {
    "List": list,
    "Dict": dict,
    "Set": set,
    "FrozenSet": frozenset,
    "Tuple": tuple,
    "Type": type,
    "AbstractSet": collections.abc.Set,
    "Deque": collections.deque,
    "DefaultDict": collections.defaultdict,
    "OrderedDict": collections.OrderedDict,
    "Counter": collections.Counter,
    "ChainMap": collections.ChainMap,
}
_ORIGINS.update(
    {
        name: getattr(collections.abc, name)
        for name in (
            "Hashable Sized Container Callable Iterable Iterator Reversible Collection Awaitable "
            "Coroutine AsyncIterable AsyncIterator AsyncGenerator Generator MutableSet Mapping "
            "MutableMapping MappingView KeysView ItemsView ValuesView Sequence MutableSequence"
        ).split()
    }
)


def _stand_in(name: str, marker: str) -> type:
    """Stands for a class of a module that a program should not link for the sake of a hint."""
    return ABCMeta(name, (), {"__subclasshook__": classmethod(lambda cls, other: hasattr(other, marker))})


_MARKERS = {
    "Pattern": "groupindex",
    "Match": "lastgroup",
    "ContextManager": "__exit__",
    "AsyncContextManager": "__aexit__",
}
_ORIGINS.update({name: _stand_in(name, marker) for name, marker in _MARKERS.items()})


def _generic(names: str) -> list[_Alias]:
    return [_Alias(_ORIGINS[name], None, name) for name in names.split()]


List, Dict, Set, FrozenSet, Tuple, Type, AbstractSet, MutableSet = _generic(
    "List Dict Set FrozenSet Tuple Type AbstractSet MutableSet"
)
Deque, DefaultDict, OrderedDict, Counter, ChainMap = _generic("Deque DefaultDict OrderedDict Counter ChainMap")
Hashable, Sized, Container, Callable, Collection, Reversible = _generic(
    "Hashable Sized Container Callable Collection Reversible"
)
Iterable, Iterator, Generator, Sequence, MutableSequence = _generic(
    "Iterable Iterator Generator Sequence MutableSequence"
)
Awaitable, Coroutine, AsyncIterable, AsyncIterator, AsyncGenerator = _generic(
    "Awaitable Coroutine AsyncIterable AsyncIterator AsyncGenerator"
)
Mapping, MutableMapping, MappingView, KeysView, ItemsView, ValuesView = _generic(
    "Mapping MutableMapping MappingView KeysView ItemsView ValuesView"
)
Pattern, Match, ContextManager, AsyncContextManager = _generic("Pattern Match ContextManager AsyncContextManager")
