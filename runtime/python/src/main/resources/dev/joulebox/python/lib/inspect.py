"""Questions about live objects, and signatures."""

from __future__ import annotations

import types
from enum import IntEnum


def isclass(object: Any) -> bool:
    return isinstance(object, type)


def ismodule(object: Any) -> bool:
    return isinstance(object, types.ModuleType)


def isfunction(object: Any) -> bool:
    return isinstance(object, types.FunctionType)


def ismethod(object: Any) -> bool:
    return isinstance(object, types.MethodType)


def isbuiltin(object: Any) -> bool:
    return isinstance(object, types.BuiltinFunctionType)


def isroutine(object: Any) -> bool:
    return isfunction(object) or ismethod(object) or isbuiltin(object)


def isgenerator(object: Any) -> bool:
    return isinstance(object, types.GeneratorType)


def iscoroutine(object: Any) -> bool:
    return isinstance(object, types.CoroutineType)


def isasyncgen(object: Any) -> bool:
    return isinstance(object, types.AsyncGeneratorType)


def isawaitable(object: Any) -> bool:
    return hasattr(type(object), "__await__")


def isabstract(object: Any) -> bool:
    return isclass(object) and bool(getattr(object, "__abstractmethods__", None))


def getmro(cls: type) -> tuple:
    return cls.__mro__


def _has_flag(function: Any, flag: int) -> bool:
    while ismethod(function) or type(function).__name__ == "partial":
        function = function.__func__ if ismethod(function) else function.func
    return isfunction(function) and bool(function.__code__.co_flags & flag)


def isgeneratorfunction(obj: Any) -> bool:
    return _has_flag(obj, 0x20)


def iscoroutinefunction(obj: Any) -> bool:
    return _has_flag(obj, 0x80)


def isasyncgenfunction(obj: Any) -> bool:
    return _has_flag(obj, 0x200)


def currentframe() -> Any:
    import sys

    return sys._getframe(1)


def unwrap(func: Callable) -> Callable:
    while hasattr(func, "__wrapped__"):
        func = func.__wrapped__
    return func


def getmembers(object: Any, predicate: Callable | None = None) -> list[tuple]:
    members = [(name, getattr(object, name)) for name in dir(object) if hasattr(object, name)]
    return [member for member in members if predicate is None or predicate(member[1])]


def cleandoc(doc: str) -> str:
    first, *rest = doc.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip()) for line in rest if line.strip()), default=0)
    return "\n".join([first.lstrip(), *(line[margin:] for line in rest)]).strip("\n")


def getdoc(object: Any) -> str | None:
    return cleandoc(object.__doc__) if isinstance(object.__doc__, str) else None


class _empty:
    pass


class _ParameterKind(IntEnum):
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = range(5)

    def __str__(self) -> str:
        return self.name


def _annotation_text(hint: Any) -> str:
    if isclass(hint):
        return hint.__qualname__ if hint.__module__ == "builtins" else f"{hint.__module__}.{hint.__qualname__}"
    return repr(hint).replace("typing.", "")


class Parameter:
    empty = _empty
    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind

    def __init__(self, name: str, kind: int, *, default: Any = _empty, annotation: Any = _empty) -> None:
        self.name, self.kind, self.default, self.annotation = name, _ParameterKind(kind), default, annotation

    def __repr__(self) -> str:
        return f'<Parameter "{self}">'

    def __str__(self) -> str:
        text, equals = ("", "", "*", "", "**")[self.kind] + self.name, "="
        if self.annotation is not _empty:
            text, equals = f"{text}: {_annotation_text(self.annotation)}", " = "
        return text if self.default is _empty else f"{text}{equals}{self.default!r}"


class BoundArguments:
    def __init__(self, signature: Signature, arguments: dict) -> None:
        self.signature, self.arguments = signature, arguments

    def apply_defaults(self) -> None:
        fallbacks = {
            name: {Parameter.VAR_POSITIONAL: (), Parameter.VAR_KEYWORD: {}}.get(spec.kind, spec.default)
            for name, spec in self.signature.parameters.items()
        }
        self.arguments = {name: value for name, value in (fallbacks | self.arguments).items() if value is not _empty}

    def _split(self) -> tuple[tuple, dict]:
        args, kwargs, in_order = [], {}, True
        for name, spec in self.signature.parameters.items():
            in_order = in_order and name in self.arguments and spec.kind < spec.KEYWORD_ONLY
            if in_order:
                args += self.arguments[name] if spec.kind == spec.VAR_POSITIONAL else [self.arguments[name]]
            elif name in self.arguments:
                kwargs.update(self.arguments[name] if spec.kind == spec.VAR_KEYWORD else {name: self.arguments[name]})
        return tuple(args), kwargs

    args = property(lambda self: self._split()[0])
    kwargs = property(lambda self: self._split()[1])


class Signature:
    empty = _empty

    def __init__(self, parameters: Iterable[Parameter] = (), *, return_annotation: Any = _empty) -> None:
        self.parameters, self.return_annotation = {spec.name: spec for spec in parameters}, return_annotation

    def _bind(self, args: list, kwargs: dict, complete: bool) -> BoundArguments:
        found = {}
        for name, spec in self.parameters.items():
            if spec.kind == spec.VAR_POSITIONAL:
                found.update({name: tuple(args)} if args else {})
                args = []
            elif spec.kind == spec.VAR_KEYWORD:
                found.update({name: kwargs} if kwargs else {})
                kwargs = {}
            elif args and spec.kind != spec.KEYWORD_ONLY:
                if name in kwargs and spec.kind != spec.POSITIONAL_ONLY:
                    raise TypeError(f"multiple values for argument {name!r}")
                found[name] = args.pop(0)
            elif name in kwargs and spec.kind != spec.POSITIONAL_ONLY:
                found[name] = kwargs.pop(name)
            elif complete and spec.default is _empty:
                raise TypeError(f"missing a required argument: {name!r}")
        if args or kwargs:
            raise TypeError(
                "too many positional arguments"
                if args
                else f"got an unexpected keyword argument {next(iter(kwargs))!r}"
            )
        return BoundArguments(self, found)

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(list(args), kwargs, True)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        return self._bind(list(args), kwargs, False)

    def __repr__(self) -> str:
        return f"<Signature {self}>"

    def __str__(self) -> str:
        groups = [[str(spec) for spec in self.parameters.values() if spec.kind == kind] for kind in _ParameterKind]
        parts = (
            groups[0]
            + ["/"] * bool(groups[0])
            + groups[1]
            + (groups[2] or ["*"] * bool(groups[3]))
            + groups[3]
            + groups[4]
        )
        return f"({', '.join(parts)})" + (
            "" if self.return_annotation is _empty else " -> " + _annotation_text(self.return_annotation)
        )


def signature(obj: Callable) -> Signature:
    bound = ismethod(obj) or isclass(obj) or not isfunction(unwrap(obj))
    function = unwrap(
        obj.__func__ if ismethod(obj) else obj.__init__ if isclass(obj) else type(obj).__call__ if bound else obj
    )
    if not isfunction(function) or function.__module__ in ("dataclasses", "functools"):
        raise ValueError(f"no signature found for {obj!r}")
    code, hints, given = function.__code__, function.__annotations__, function.__defaults__ or ()
    names, count = code.co_varnames, code.co_argcount
    defaults = dict(zip(names[count - len(given) :], given), **(function.__kwdefaults__ or {}))
    kinds = (
        [0] * code.co_posonlyargcount
        + [1] * (count - code.co_posonlyargcount)
        + [3] * code.co_kwonlyargcount
        + [2] * bool(code.co_flags & 4)
        + [4] * bool(code.co_flags & 8)
    )
    specs = [
        Parameter(name, kind, default=defaults.get(name, _empty), annotation=hints.get(name, _empty))
        for name, kind in zip(names, kinds)
    ]
    return Signature(
        sorted(specs, key=lambda spec: spec.kind)[bound and count > 0 :], return_annotation=hints.get("return", _empty)
    )
