"""Questions about live objects, and signatures."""

from __future__ import annotations

import sys
import types
from collections import namedtuple
from enum import IntEnum

import _core
from _hints import resolve, scope_of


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
    while type(function) is types.MethodType or type(function).__name__ == "partial":
        function = function.__func__ if ismethod(function) else function.func
    return type(function) is types.FunctionType and bool(function.__code__.co_flags & flag)


def isgeneratorfunction(obj: Any) -> bool:
    return _has_flag(obj, 0x20)


def iscoroutinefunction(obj: Any) -> bool:
    return _has_flag(obj, 0x80) or getattr(obj, "_mock_is_async", None) is True


def isasyncgenfunction(obj: Any) -> bool:
    return _has_flag(obj, 0x200)


def currentframe() -> Any:
    return sys._getframe(1)


Traceback = namedtuple("Traceback", "filename lineno function code_context index")
FrameInfo = namedtuple("FrameInfo", ("frame", *Traceback._fields))


def getframeinfo(frame: Any) -> Traceback:
    code = frame.f_code
    line = _core.source_line(code.co_filename, frame.f_lineno)
    return Traceback(code.co_filename, frame.f_lineno, code.co_name, [line] if line else None, 0 if line else None)


def getouterframes(frame: Any) -> list[FrameInfo]:
    found = []
    while frame is not None:
        found.append(FrameInfo(frame, *getframeinfo(frame)))
        frame = frame.f_back
    return found


def stack() -> list[FrameInfo]:
    return getouterframes(sys._getframe(1))


GEN_CREATED, GEN_RUNNING, GEN_SUSPENDED, GEN_CLOSED = "GEN_CREATED GEN_RUNNING GEN_SUSPENDED GEN_CLOSED".split()


def getgeneratorstate(generator: Any) -> str:
    if generator.gi_running:
        return GEN_RUNNING
    return GEN_SUSPENDED if generator.gi_suspended else GEN_CLOSED if generator.gi_frame is None else GEN_CREATED


def isdatadescriptor(object: Any) -> bool:
    return hasattr(type(object), "__set__") or hasattr(type(object), "__delete__")


def getattr_static(obj: Any, attr: str, *default: Any) -> Any:
    classes = (*obj.__mro__, *type(obj).__mro__) if isclass(obj) else type(obj).__mro__
    found = [vars(owner)[attr] for owner in classes if attr in vars(owner)]
    own = {} if isclass(obj) else getattr(obj, "__dict__", {})
    if attr in own and not (found and isdatadescriptor(found[0])):
        return own[attr]
    if not found and not default:
        raise AttributeError(attr)
    return (found or default)[0]


def get_annotations(obj: Any, *, eval_str: bool = False) -> dict:
    hints = vars(obj).get("__annotations__", {}) if isclass(obj) else getattr(obj, "__annotations__", {})
    return {name: resolve(hint, scope_of(obj)) if eval_str else hint for name, hint in hints.items()}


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

    def replace(self, **changes: Any) -> Parameter:
        return type(self)(**(vars(self) | changes))

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.kind))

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

    def __repr__(self) -> str:
        return f"<BoundArguments ({', '.join(f'{name}={value!r}' for name, value in self.arguments.items())})>"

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

    def replace(self, **changes: Any) -> Signature:
        return type(self)(
            **({"parameters": self.parameters.values(), "return_annotation": self.return_annotation} | changes)
        )

    def _key(self) -> tuple:
        by_name = {name: spec for name, spec in self.parameters.items() if spec.kind == spec.KEYWORD_ONLY}
        return [spec for spec in self.parameters.values() if spec.name not in by_name], by_name, self.return_annotation

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Signature) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self.parameters))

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


def _without_receiver(whole: Signature) -> Signature:
    specs = list(whole.parameters.values())
    return whole.replace(parameters=specs[bool(specs) and specs[0].kind < Parameter.VAR_POSITIONAL :])


def _of_partial(partial: Any) -> Signature:
    whole = signature(partial.func)
    filled = whole.bind_partial(*partial.args).arguments
    specs, by_name = [], False
    for name, spec in whole.parameters.items():
        if name in partial.keywords and spec.kind in (spec.POSITIONAL_OR_KEYWORD, spec.KEYWORD_ONLY):
            by_name = by_name or spec.kind == spec.POSITIONAL_OR_KEYWORD
            spec = spec.replace(default=partial.keywords[name])
        if by_name and spec.kind == spec.POSITIONAL_OR_KEYWORD:
            spec = spec.replace(kind=spec.KEYWORD_ONLY)
        if not (by_name if spec.kind == spec.VAR_POSITIONAL else name in filled):
            specs.append(spec)
    return whole.replace(parameters=specs)


def _of_class(cls: type) -> Signature:
    for owner in cls.__mro__[:-1]:
        for name in ("__new__", "__init__"):
            if name in vars(owner):
                return _without_receiver(signature(getattr(owner, name)))
    return Signature()


def signature(obj: Callable, *, follow_wrapped: bool = True) -> Signature:
    if not callable(obj):
        raise TypeError(f"{obj!r} is not a callable object")
    if type(obj) is types.MethodType:
        return _without_receiver(signature(obj.__func__, follow_wrapped=follow_wrapped))
    if isinstance(getattr(obj, "__signature__", None), Signature):
        return obj.__signature__
    if follow_wrapped and hasattr(obj, "__wrapped__"):
        return signature(obj.__wrapped__)
    if type(obj) is types.FunctionType:
        return _of_function(obj)
    if isclass(obj):
        return _of_class(obj)
    if (type(obj).__module__, type(obj).__name__) == ("functools", "partial"):
        return _of_partial(obj)
    if not isfunction(type(obj).__call__):
        raise ValueError(f"no signature found for {obj!r}")
    return _without_receiver(signature(type(obj).__call__))


FullArgSpec = namedtuple("FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations")


def getfullargspec(func: Callable) -> FullArgSpec:
    whole = signature(
        func.__func__ if ismethod(func) else func.__init__ if isclass(func) else func, follow_wrapped=False
    )
    specs = whole.parameters.values()
    names = [[spec.name for spec in specs if spec.kind == kind] for kind in _ParameterKind]
    defaults = {spec.name: spec.default for spec in specs if spec.default is not _empty}
    hints = {"return": whole.return_annotation, **{spec.name: spec.annotation for spec in specs}}
    return FullArgSpec(
        names[0] + names[1],
        next(iter(names[2]), None),
        next(iter(names[4]), None),
        tuple(value for name, value in defaults.items() if name not in names[3]) or None,
        names[3],
        {name: value for name, value in defaults.items() if name in names[3]} or None,
        {name: hint for name, hint in hints.items() if hint is not _empty},
    )


def _of_function(function: Any) -> Signature:
    if hasattr(function, "_parameters"):
        return _of_generated(function.__annotations__, *function._parameters)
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
    return Signature(sorted(specs, key=lambda spec: spec.kind), return_annotation=hints.get("return", _empty))


def _of_generated(hints: dict, positional: tuple, keyword_only: tuple, defaults: dict) -> Signature:
    """A method that is made at run time takes anything, and says what it accepts in `_parameters`."""
    specs = [
        Parameter(name, kind, default=defaults.get(name, _empty), annotation=hints.get(name, _empty))
        for kind, names in ((Parameter.POSITIONAL_OR_KEYWORD, positional), (Parameter.KEYWORD_ONLY, keyword_only))
        for name in names
    ]
    return Signature(specs, return_annotation=hints.get("return", _empty))
