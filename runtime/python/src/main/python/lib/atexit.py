"""Functions to run when the program ends."""

from __future__ import annotations

import sys

import _core
import _process

_pending = []


def register(func: Callable, /, *args: Any, **kwargs: Any) -> Callable:
    _pending.append((func, args, kwargs))
    return func


def unregister(func: Callable) -> None:
    _pending[:] = [entry for entry in _pending if entry[0] != func]


def _run() -> None:
    while _pending:
        func, args, kwargs = _pending.pop()
        try:
            func(*args, **kwargs)
        except Exception as failure:
            sys.stderr.write(f"Exception ignored in atexit callback: {func!r}\n{_core.format_exception(failure)}")


_process.at_exit(_run)
