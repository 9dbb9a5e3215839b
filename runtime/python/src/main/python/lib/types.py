"""Names for the built-in types that have none, and simple namespaces."""

from __future__ import annotations

import sys

_printing = set()


def _generator() -> Iterator:
    yield


async def _coroutine() -> None:
    pass


async def _async_generator() -> Any:
    yield


class SimpleNamespace:
    def __init__(self, /, **kwargs: Any) -> None:
        self.__dict__.update(kwargs)

    def __repr__(self) -> str:
        title = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        if id(self) in _printing:
            return f"{title}(...)"
        _printing.add(id(self))
        try:
            return f"{title}({', '.join(f'{key}={value!r}' for key, value in self.__dict__.items())})"
        finally:
            _printing.discard(id(self))

    def __eq__(self, other: object) -> bool:
        return self.__dict__ == other.__dict__ if isinstance(other, SimpleNamespace) else NotImplemented


def coroutine(func: Callable) -> Callable:
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    func._is_coroutine = True
    return func


def new_class(name: str, bases: tuple = (), kwds: dict | None = None, exec_body: Callable | None = None) -> type:
    options = dict(kwds or {})
    resolved = resolve_bases(bases)
    meta = options.pop("metaclass", type)
    for base in resolved:
        if isinstance(meta, type) and issubclass(type(base), meta):
            meta = type(base)
    body = meta.__prepare__(name, resolved, **options) if hasattr(meta, "__prepare__") else {}
    if exec_body is not None:
        exec_body(body)
    if resolved != bases:
        body["__orig_bases__"] = bases
    return meta(name, resolved, body, **options)


def resolve_bases(bases: tuple) -> tuple:
    return tuple(
        entry for base in bases for entry in ((base,) if isinstance(base, type) else base.__mro_entries__(bases))
    )


FunctionType = LambdaType = type(_generator)
CodeType = type(_generator.__code__)
GeneratorType = type(_generator())
AsyncGeneratorType = type(_async_generator())
_sample = _coroutine()
CoroutineType = type(_sample)
_sample.close()
MethodType = type(SimpleNamespace().__eq__)
BuiltinFunctionType = BuiltinMethodType = type(len)
ModuleType = type(sys)
MappingProxyType = type(SimpleNamespace.__dict__)
GenericAlias = type(list[int])
UnionType = type(int | str)
NoneType = type(None)
EllipsisType = type(...)
NotImplementedType = type(NotImplemented)
try:
    raise ValueError
except ValueError as _error:
    TracebackType = type(_error.__traceback__)
    FrameType = type(_error.__traceback__.tb_frame)
