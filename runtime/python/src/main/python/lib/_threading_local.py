"""threading.local. Threads change only in the program's loops or at a wait, so it needs no lock."""

from __future__ import annotations

from _thread import get_ident
from _weakref import ref

_MAIN_THREAD = 1
# The locals in which each other thread has values.
_used = {}


def _switch(self: local) -> None:
    """Makes the running thread's values the instance's __dict__."""
    values, args, kwargs = object.__getattribute__(self, "_local__state")
    thread = get_ident()
    is_new = thread not in values
    object.__setattr__(self, "__dict__", _add_thread(self, values) if is_new else values[thread])
    if is_new:
        try:
            type(self).__init__(self, *args, **kwargs)
        except BaseException:
            del values[thread]
            raise


def _add_thread(self: local, values: dict) -> dict:
    thread = get_ident()
    if thread != _MAIN_THREAD:
        _used.setdefault(thread, []).append(ref(self))
    return values.setdefault(thread, {})


def end_thread() -> None:
    for reference in _used.pop(get_ident(), ()):
        if (each := reference()) is not None:
            object.__getattribute__(each, "_local__state")[0].pop(get_ident(), None)
            object.__setattr__(each, "__dict__", {})


def _check_writable(self: local, name: str) -> None:
    if name == "__dict__":
        raise AttributeError(f"{type(self).__name__!r} object attribute '__dict__' is read-only")


class local:
    __module__ = "_thread"
    __slots__ = ("_local__state", "__dict__", "__weakref__")

    def __new__(cls, /, *args: Any, **kwargs: Any) -> local:
        if (args or kwargs) and cls.__init__ is object.__init__:
            raise TypeError("Initialization arguments are not supported")
        self, values = object.__new__(cls), {}
        object.__setattr__(self, "_local__state", (values, args, kwargs))
        _add_thread(self, values)
        return self

    def __getattribute__(self, name: str) -> Any:
        _switch(self)
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _check_writable(self, name)
        _switch(self)
        object.__setattr__(self, name, value)

    def __delattr__(self, name: str) -> None:
        _check_writable(self, name)
        _switch(self)
        object.__delattr__(self, name)

    def __reduce__(self) -> tuple:
        raise TypeError("cannot pickle '_thread._local' object")


local.__name__ = local.__qualname__ = "_local"
