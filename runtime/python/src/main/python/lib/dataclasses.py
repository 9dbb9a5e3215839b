"""Classes whose usual methods follow from their annotated fields. The methods are closures, since there is no exec."""

from __future__ import annotations

from abc import update_abstractmethods
from copy import deepcopy

from _binding import bind

__all__ = (
    "Field FrozenInstanceError InitVar KW_ONLY MISSING asdict astuple dataclass field fields is_dataclass "
    "make_dataclass replace"
).split()


class FrozenInstanceError(AttributeError):
    pass


class _MISSING_TYPE:
    pass


MISSING = _MISSING_TYPE()
KW_ONLY = _MISSING_TYPE()


class _Factory:
    def __repr__(self) -> str:
        return "<factory>"


_FROM_FACTORY = _Factory()


class InitVar:
    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


class Field:
    def __init__(self, **options: Any) -> None:
        self.name = self.type = None
        self._role = "field"
        self.__dict__.update(options)

    def __repr__(self) -> str:
        names = "name type default default_factory init repr hash compare metadata kw_only".split()
        return f"Field({','.join(f'{name}={getattr(self, name)!r}' for name in names)})"


class _Options:
    def __init__(self, **options: bool) -> None:
        self.__dict__.update(options)

    def __repr__(self) -> str:
        names = "init repr eq order unsafe_hash frozen".split()
        return f"_DataclassParams({','.join(f'{name}={getattr(self, name)!r}' for name in names)})"


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: bool | None = None,
    compare: bool = True,
    metadata: dict | None = None,
    kw_only: Any = MISSING,
) -> Field:
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(
        default=default,
        default_factory=default_factory,
        init=init,
        repr=repr,
        hash=hash,
        compare=compare,
        metadata=type(Field.__dict__)(metadata or {}),
        kw_only=kw_only,
    )


def _role_of(hint: Any) -> str:
    if isinstance(hint, str):
        head = hint.partition("[")[0].rpartition(".")[2].strip()
        return head if head in ("ClassVar", "InitVar", "KW_ONLY") else "field"
    if hint is KW_ONLY:
        return "KW_ONLY"
    if hint is InitVar or isinstance(hint, InitVar):
        return "InitVar"
    return "ClassVar" if getattr(getattr(hint, "__origin__", hint), "_name", None) == "ClassVar" else "field"


def _collect(cls: type, kw_only: bool) -> dict[str, Field]:
    found = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(base.__dict__.get("__dataclass_fields__", {}))
    hints = cls.__dict__.get("__annotations__", {})
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    for name, hint in hints.items():
        role = _role_of(hint)
        if role == "KW_ONLY":
            kw_only = True
            continue
        spec = getattr(cls, name, MISSING)
        if not isinstance(spec, Field):
            spec = field(default=MISSING if type(spec).__name__ == "member_descriptor" else spec)
        elif spec.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, spec.default)
        spec.name, spec.type, spec._role = name, hint, role
        if spec.kw_only is MISSING:
            spec.kw_only = kw_only
        if role == "field" and type(spec.default).__hash__ is None:
            raise ValueError(
                f"mutable default {type(spec.default)} for field {name} is not allowed: use default_factory"
            )
        found[name] = spec
    return found


def _initializer(cls: type, specs: list[Field], options: _Options) -> Callable:
    positional = tuple(spec.name for spec in specs if spec.init and not spec.kw_only)
    keyword_only = tuple(spec.name for spec in specs if spec.init and spec.kw_only)
    defaults = {spec.name: _FROM_FACTORY for spec in specs if spec.default_factory is not MISSING}
    defaults.update({spec.name: spec.default for spec in specs if spec.default is not MISSING})
    for earlier, name in zip(positional, positional[1:]):
        if earlier in defaults and name not in defaults:
            raise TypeError(f"non-default argument {name!r} follows default argument")
    stored = [
        (spec.name, spec.default_factory)
        for spec in specs
        if spec._role == "field"
        and (spec.init or spec.default_factory is not MISSING or (options.slots and spec.name in defaults))
    ]
    passed_on = [spec.name for spec in specs if spec._role == "InitVar"]
    all_positional = (
        len(positional)
        if positional == tuple(name for name, _ in stored) and not passed_on and not keyword_only
        else -1
    )
    store = object.__setattr__ if options.frozen else setattr
    required = sum(name not in defaults for name in positional)
    finishes = hasattr(cls, "__post_init__")
    title = cls.__qualname__ + ".__init__"

    def __init__(self: Any, /, *args: Any, **kwargs: Any) -> None:
        if required <= len(args) <= all_positional and not kwargs:
            for position in range(all_positional):
                name, factory = stored[position]
                value = args[position] if position < len(args) else defaults[name]
                store(self, name, factory() if value is _FROM_FACTORY else value)
            if finishes:
                self.__post_init__()
            return
        bound = bind(title, positional, keyword_only, defaults, args, kwargs)
        for name, factory in stored:
            value = bound[name] if name in bound else defaults[name]
            store(self, name, factory() if value is _FROM_FACTORY else value)
        if finishes:
            self.__post_init__(*[bound[name] for name in passed_on])

    __init__.__annotations__ = {spec.name: spec.type for spec in specs if spec.init} | {"return": None}
    __init__._parameters = ("self", *positional), keyword_only, defaults
    return __init__


def _printer(names: list[str]) -> Callable:
    active = set()

    def __repr__(self: Any) -> str:
        if id(self) in active:
            return "..."
        active.add(id(self))
        try:
            return f"{type(self).__qualname__}({', '.join([f'{name}={getattr(self, name)!r}' for name in names])})"
        finally:
            active.discard(id(self))

    __repr__._lists_fields = True
    return __repr__


def _values(instance: Any, names: list[str]) -> tuple:
    return tuple([getattr(instance, name) for name in names])


def _comparison(names: list[str], relation: Callable) -> Callable:
    return lambda self, other: (
        relation(_values(self, names), _values(other, names)) if type(other) is type(self) else NotImplemented
    )


def _freeze(cls: type, names: list[str]) -> None:
    def __setattr__(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        object.__setattr__(self, name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        object.__delattr__(self, name)

    cls.__setattr__, cls.__delattr__ = __setattr__, __delattr__


def _with_slots(cls: type, names: list[str]) -> type:
    body = {key: value for key, value in cls.__dict__.items() if key not in (*names, "__dict__", "__weakref__")}
    inherited = [name for base in cls.__mro__[1:] for name in base.__dict__.get("__slots__", ())]
    body.update(__slots__=tuple(name for name in names if name not in inherited), __qualname__=cls.__qualname__)
    return type(cls)(cls.__name__, cls.__bases__, body)


_ORDERINGS = {
    "__lt__": lambda a, b: a < b,
    "__le__": lambda a, b: a <= b,
    "__gt__": lambda a, b: a > b,
    "__ge__": lambda a, b: a >= b,
}


def _complete(cls: type, options: _Options) -> type:
    if options.order and not options.eq:
        raise ValueError("eq must be true if order is true")
    for base in cls.__mro__[1:]:
        if base.__dict__.get("__dataclass_fields__") and base.__dataclass_params__.frozen != options.frozen:
            raise TypeError(
                "cannot inherit frozen dataclass from a non-frozen one"
                if options.frozen
                else "cannot inherit non-frozen dataclass from a frozen one"
            )
    cls.__dataclass_fields__ = _collect(cls, options.kw_only)
    cls.__dataclass_params__ = options
    specs = [spec for spec in cls.__dataclass_fields__.values() if spec._role != "ClassVar"]
    real = fields(cls)
    compared = [spec.name for spec in real if spec.compare]
    hashed = [spec.name for spec in real if (spec.compare if spec.hash is None else spec.hash)]
    own = set(cls.__dict__)
    has_hash = cls.__dict__.get("__hash__") is not None
    if options.init and "__init__" not in own:
        cls.__init__ = _initializer(cls, specs, options)
    if options.repr and "__repr__" not in own:
        cls.__repr__ = _printer([spec.name for spec in real if spec.repr])
    if options.eq and "__eq__" not in own:
        cls.__eq__ = _comparison(compared, lambda a, b: a == b)
    for name, relation in _ORDERINGS.items() if options.order else ():
        if name in own:
            raise TypeError(
                f"Cannot overwrite attribute {name} in class {cls.__name__}. Consider using functools.total_ordering"
            )
        setattr(cls, name, _comparison(compared, relation))
    if not has_hash and (options.unsafe_hash or options.eq):
        cls.__hash__ = (lambda self: hash(_values(self, hashed))) if options.unsafe_hash or options.frozen else None
    if options.match_args and "__match_args__" not in own:
        cls.__match_args__ = tuple(spec.name for spec in specs if spec.init and not spec.kw_only)
    for name in ("__init__", "__repr__", "__eq__", *_ORDERINGS):
        if name in cls.__dict__ and name not in own:
            method = cls.__dict__[name]
            method.__name__, method.__qualname__, method.__module__ = name, f"{cls.__qualname__}.{name}", cls.__module__
    if options.slots:
        cls = _with_slots(cls, [spec.name for spec in real])
    if options.frozen:
        _freeze(cls, [spec.name for spec in real])
    return update_abstractmethods(cls)


def dataclass(
    cls: type | None = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    options = _Options(
        init=init,
        repr=repr,
        eq=eq,
        order=order,
        unsafe_hash=unsafe_hash,
        frozen=frozen,
        match_args=match_args,
        kw_only=kw_only,
        slots=slots,
    )
    return (lambda target: _complete(target, options)) if cls is None else _complete(cls, options)


def make_dataclass(
    cls_name: str, fields: Iterable, *, bases: tuple = (), namespace: dict | None = None, **options: bool
) -> type:
    entries = [(entry, "typing.Any") if isinstance(entry, str) else entry for entry in fields]
    body = {entry[0]: entry[2] for entry in entries if len(entry) > 2}
    body.update(namespace or {}, __annotations__={entry[0]: entry[1] for entry in entries}, __module__="types")
    return dataclass(type(cls_name, bases, body), **options)


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj if isinstance(obj, type) else type(obj), "__dataclass_fields__")


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    if not is_dataclass(class_or_instance):
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(spec for spec in class_or_instance.__dataclass_fields__.values() if spec._role == "field")


def _require_instance(obj: Any, function: str) -> None:
    if not hasattr(type(obj), "__dataclass_fields__"):
        raise TypeError(f"{function}() should be called on dataclass instances")


def _plain(value: Any, record: Callable) -> Any:
    if hasattr(type(value), "__dataclass_fields__"):
        return record([(spec.name, _plain(getattr(value, spec.name), record)) for spec in fields(value)])
    if isinstance(value, (list, tuple)):
        items = [_plain(item, record) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if isinstance(value, dict):
        pairs = {_plain(key, record): _plain(item, record) for key, item in value.items()}
        return type(value)(value.default_factory, pairs) if hasattr(value, "default_factory") else type(value)(pairs)
    return deepcopy(value)


def asdict(obj: Any, *, dict_factory: Callable = dict) -> dict:
    _require_instance(obj, "asdict")
    return _plain(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Callable = tuple) -> tuple:
    _require_instance(obj, "astuple")
    return _plain(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    _require_instance(obj, "replace")
    for spec in fields(obj):
        if not spec.init and spec.name in changes:
            raise ValueError(f"field {spec.name} is declared with init=False, it cannot be specified with replace()")
    return type(obj)(**({spec.name: getattr(obj, spec.name) for spec in fields(obj) if spec.init} | changes))
