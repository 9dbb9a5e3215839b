"""The objects that type hints are made of."""

from __future__ import annotations

import sys

_NoneType = type(None)
_UnionType = type(int | str)
_BuiltinAlias = type(list[int])


def _shown(hint: object) -> str:
    if isinstance(hint, type):
        return hint.__qualname__ if hint.__module__ == "builtins" else f"{hint.__module__}.{hint.__qualname__}"
    if isinstance(hint, list):
        return f"[{', '.join(map(_shown, hint))}]"
    return "..." if hint is ... else repr(hint)


def _as_hint(value: object) -> object:
    return _NoneType if value is None else ForwardRef(value) if isinstance(value, str) else value


def _as_tuple(items: object) -> tuple:
    return items if isinstance(items, tuple) else (items,)


def _typed(values: Iterable) -> dict:
    """Without repeats, where 1 is no repeat of True."""
    return {(type(value), repr(value)): value for value in values}


def _variables(hints: tuple) -> tuple:
    found = {}
    for hint in hints:
        if isinstance(hint, TypeVar):
            found[hint] = None
        elif isinstance(hint, list):
            found.update(dict.fromkeys(_variables(hint)))
        elif not isinstance(hint, type):
            found.update(dict.fromkeys(_variables(getattr(hint, "__args__", ()))))
    return tuple(found)


class _Hint:
    def __or__(self, other: object) -> object:
        return Union[self, other]

    def __ror__(self, other: object) -> object:
        return Union[other, self]

    def __copy__(self) -> object:
        return self

    def __deepcopy__(self, memo: dict) -> object:
        return self


class ForwardRef(_Hint):
    def __init__(self, arg: str) -> None:
        self.__forward_arg__ = arg

    def __repr__(self) -> str:
        return f"ForwardRef({self.__forward_arg__!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ForwardRef) and self.__forward_arg__ == other.__forward_arg__

    def __hash__(self) -> int:
        return hash(self.__forward_arg__)


class TypeVar(_Hint):
    def __init__(
        self,
        name: str,
        *constraints: object,
        bound: object = None,
        covariant: bool = False,
        contravariant: bool = False,
    ) -> None:
        self.__name__, self.__constraints__, self.__bound__ = name, constraints, bound
        self.__covariant__, self.__contravariant__ = covariant, contravariant

    def __repr__(self) -> str:
        return ("+" if self.__covariant__ else "-" if self.__contravariant__ else "~") + self.__name__


class ParamSpecArgs(_Hint):
    def __init__(self, origin: ParamSpec) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.args"


class ParamSpecKwargs(_Hint):
    def __init__(self, origin: ParamSpec) -> None:
        self.__origin__ = origin

    def __repr__(self) -> str:
        return f"{self.__origin__.__name__}.kwargs"


class ParamSpec(TypeVar):
    args, kwargs = property(ParamSpecArgs), property(ParamSpecKwargs)


class TypeVarTuple(TypeVar):
    def __iter__(self) -> Iterator:
        yield Unpack[self]


class NewType(_Hint):
    def __init__(self, name: str, tp: object) -> None:
        self.__name__, self.__supertype__ = name, tp
        self.__module__ = sys._getframe(1).f_globals.get("__name__")

    def __call__(self, value: object) -> object:
        return value

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__name__}"


_ARITIES = {
    **dict.fromkeys("List Set FrozenSet Type Deque Counter Iterable Iterator Sequence Awaitable".split(), 1),
    **dict.fromkeys("Dict DefaultDict OrderedDict Mapping MutableMapping".split(), 2),
}


def _require_arity(generic: object, args: tuple, expected: int | None) -> None:
    if expected and len(args) != expected:
        amount = "many" if len(args) > expected else "few"
        raise TypeError(f"Too {amount} arguments for {generic!r}; actual {len(args)}, expected {expected}")


class _Alias(_Hint):
    """A generic type, with arguments or (such as a bare `List`) without."""

    def __init__(self, origin: object, args: tuple | None, name: str | None = None) -> None:
        self.__origin__, self._name, self._bare = origin, name, args is None
        self._written = args or ()
        if args is not None:
            takes_list = name == "Callable" and args and isinstance(args[0], list)
            self.__args__ = (*map(_as_hint, args[0]), *args[1:]) if takes_list else args
            self.__parameters__ = _variables(args)

    def __getitem__(self, items: object) -> object:
        args = tuple(map(_as_hint, _as_tuple(items)))
        if self._bare:
            _require_arity(self, args, _ARITIES.get(self._name))
            return _Alias(self.__origin__, args, self._name)
        if not self.__parameters__:
            raise TypeError(f"{self} is not a generic class")
        given = dict(zip(self.__parameters__, args))
        return _mapped(self, lambda hint: given.get(hint, hint) if isinstance(hint, TypeVar) else hint)

    def __repr__(self) -> str:
        title = f"typing.{self._name}" if self._name else _shown(self.__origin__)
        if self._bare:
            return title
        if self._name == "Union" and len(self.__args__) == 2 and _NoneType in self.__args__:
            return f"typing.Optional[{_shown(self.__args__[self.__args__[0] is _NoneType])}]"
        return f"{title}[{', '.join(map(_shown, self._written)) or '()'}]"

    def __eq__(self, other: object) -> bool:
        if get_origin(self) is Union and get_origin(other) in (Union, _UnionType):
            return set(self.__args__) == set(other.__args__)
        if not isinstance(other, _Alias) or get_origin(self) != get_origin(other):
            return False
        if self.__origin__ is Literal:
            return _typed(self._written).keys() == _typed(other._written).keys()
        return self._written == other._written

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__) if self.__origin__ is Union else self.__origin__)

    def __instancecheck__(self, instance: object) -> bool:
        return self.__subclasscheck__(type(instance))

    def __subclasscheck__(self, cls: type) -> bool:
        if self.__origin__ is Union:
            return issubclass(cls, self.__args__)
        if not self._bare:
            raise TypeError("Subscripted generics cannot be used with class and instance checks")
        return issubclass(cls, self.__origin__)

    def __call__(self, *args: object, **kwargs: object) -> object:
        if self._name in ("List", "Dict", "Set", "FrozenSet", "Tuple"):
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        made = self.__origin__(*args, **kwargs)
        try:
            made.__orig_class__ = self
        except AttributeError:
            pass
        return made

    def __getattr__(self, name: str) -> object:
        if name in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.__origin__, name)

    def __mro_entries__(self, bases: tuple) -> tuple:
        later = bases[[base is self for base in bases].index(True) + 1 :]
        generic_follows = any(
            isinstance(base, _Alias) or (isinstance(base, type) and issubclass(base, Generic)) for base in later
        )
        if self.__origin__ is Generic:
            return () if generic_follows else (Generic,)
        return (self.__origin__, Generic) if self._name and not generic_follows else (self.__origin__,)


class _Annotated(_Alias):
    def __init__(self, hint: object, *metadata: object) -> None:
        super().__init__(hint, (hint,), "Annotated")
        self.__metadata__, self._written = metadata, (hint, *metadata)


class _Form(_Hint):
    def __init__(self, name: str) -> None:
        self._name = self.__name__ = name

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __getitem__(self, items: object) -> object:
        args = _as_tuple(items)
        if self is Literal:
            values = [value for arg in args for value in (get_args(arg) if get_origin(arg) is Literal else (arg,))]
            return _Alias(self, tuple(_typed(values).values()), "Literal")
        if self is Annotated:
            inner = get_args(args[0]) if get_origin(args[0]) is Annotated else (_as_hint(args[0]),)
            return _Annotated(*inner, *args[1:])
        if self is Optional:
            if isinstance(items, tuple):
                raise TypeError(f"typing.Optional requires a single type. Got {items!r}.")
            return Union[items, None]
        args = tuple(map(_as_hint, args))
        if self is Union:
            members = []
            for arg in args:
                members.extend(
                    part
                    for part in (arg.__args__ if get_origin(arg) in (Union, _UnionType) else (arg,))
                    if part not in members
                )
            return members[0] if len(members) == 1 else _Alias(self, tuple(members), "Union")
        return _Alias(self, args, self._name)


Union, Optional, Literal, Annotated, ClassVar, Final, Concatenate, TypeGuard, Unpack = map(
    _Form, "Union Optional Literal Annotated ClassVar Final Concatenate TypeGuard Unpack".split()
)
Required, NotRequired, NoReturn, Never, Self, LiteralString, TypeAlias = map(
    _Form, "Required NotRequired NoReturn Never Self LiteralString TypeAlias".split()
)
AnyStr = TypeVar("AnyStr", bytes, str)


class _AnyType(type):
    def __repr__(cls) -> str:
        return "typing.Any"

    def __instancecheck__(cls, instance: object) -> bool:
        raise TypeError("typing.Any cannot be used with isinstance()")


class Any(metaclass=_AnyType):
    __module__ = "typing"


class Generic:
    __module__ = "typing"
    __slots__ = ()

    def __class_getitem__(cls, items: object) -> _Alias:
        variables = getattr(cls, "__parameters__", ())
        if all(type(variable) is TypeVar for variable in variables):
            _require_arity(cls, _as_tuple(items), len(variables))
        return _Alias(cls, tuple(map(_as_hint, _as_tuple(items))))

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        cls.__parameters__ = _variables(cls.__dict__.get("__orig_bases__", ()))


def get_origin(tp: object) -> object:
    if isinstance(tp, _UnionType):
        return _UnionType
    if isinstance(tp, _Annotated):
        return Annotated
    if tp is Generic:
        return Generic
    return tp.__origin__ if isinstance(tp, (_Alias, _BuiltinAlias)) else None


def get_args(tp: object) -> tuple:
    if isinstance(tp, _Alias):
        return tp._written
    return getattr(tp, "__args__", ()) if get_origin(tp) is not None else ()


def _mapped(hint: object, change: object) -> object:
    """Applies a change to a hint and to every hint within it."""
    hint = change(hint)
    origin, args = get_origin(hint), get_args(hint)
    if not args or origin is Literal or origin is Annotated:
        return hint
    changed = tuple(_mapped(arg, change) for arg in args)
    if changed == args:
        return hint
    if origin in (Union, _UnionType):
        return Union[changed]
    return _Alias(origin, changed, hint._name) if isinstance(hint, _Alias) else _BuiltinAlias(origin, changed)


class TypeAliasType(_Hint):
    """The type statement passes a function for the value, since that may name the alias itself."""

    def __init__(self, name: str, value: object, *, type_params: tuple = (), _lazy: bool = False) -> None:
        self.__name__, self.__type_params__, self._value, self._lazy = name, type_params, value, _lazy

    @property
    def __value__(self) -> object:
        if self._lazy:
            self._value, self._lazy = self._value(), False
        return self._value

    def __repr__(self) -> str:
        return self.__name__

    def __getitem__(self, items: object) -> _Alias:
        return _Alias(self, _as_tuple(items))
