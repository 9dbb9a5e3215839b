"""Weak references and proxies."""

from __future__ import annotations

import operator

import _weak
from _weak import ref

ReferenceType = ref
getweakrefs = _weak.getweakrefs
_remove_dead_weakref = _weak._remove_dead_weakref


@_weak.mark_of_proxy
class _OfProxy(ref):
    """A proxy's own reference, which stands for it among its target's."""

    __slots__ = ("proxy",)


def getweakrefcount(object: Any, /) -> int:
    return len(getweakrefs(object))


def _target(value: Any) -> Any:
    if type(value) not in (ProxyType, CallableProxyType):
        return value
    target = object.__getattribute__(value, "_ref")()
    if target is None:
        raise ReferenceError("weakly-referenced object no longer exists")
    return target


class ProxyType:
    __module__ = "weakref"
    __slots__ = ("_ref",)
    __hash__ = None
    __class__ = property(lambda self: type(_target(self)))

    def __repr__(self) -> str:
        return f"<weakproxy at {id(self):#x}>"


class CallableProxyType(ProxyType):
    __module__ = "weakref"
    __slots__ = ()

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return _target(self)(*args, **kwargs)


def _forward(name: str, function: Callable) -> None:
    setattr(ProxyType, f"__{name}__", lambda self, *args: function(_target(self), *args))


for _function in (setattr, delattr, str, bytes, bool, len, iter, next, reversed, int, float, abs):
    _forward(_function.__name__, _function)
for _name in "eq ne lt le gt ge getitem setitem delitem contains index neg pos invert".split():
    _forward(_name, getattr(operator, _name))
for _name in "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor".split():
    _function = getattr(operator, f"__{_name}__")
    _forward(_name, _function)
    _forward("i" + _name, getattr(operator, "i" + _name))
    _forward("r" + _name, lambda right, left, function=_function: function(left, right))
_forward("getattribute", getattr)


def proxy(target: Any, callback: Callable | None = None, /) -> ProxyType:
    own = _OfProxy(target, callback and (lambda dead: callback(dead.proxy)))
    if not hasattr(own, "proxy"):
        own.proxy = object.__new__(CallableProxyType if callable(target) else ProxyType)
        object.__setattr__(own.proxy, "_ref", own)
    return own.proxy
