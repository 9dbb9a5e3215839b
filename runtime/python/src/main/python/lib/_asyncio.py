"""What lets CPython's asyncio do without threading and inspect, and without a clock unless it waits."""

from __future__ import annotations

import _thread
import sys

import _core

# Each thread has its own.
_running = None
_COROUTINE_CODE = 0x80


def _get_running_loop() -> Any:
    return _running


def _set_running_loop(loop: Any) -> None:
    global _running
    _running = loop


def in_main_thread() -> bool:
    return _thread.get_ident() == 1


def thread_name() -> str:
    return sys.modules["threading"].current_thread().name if "threading" in sys.modules else "MainThread"


class PerThread:
    """As much of threading.local as a policy needs."""

    def __init__(self) -> None:
        object.__setattr__(self, "_values", {})

    def __getattribute__(self, name: str) -> Any:
        values = object.__getattribute__(self, "_values")
        return values.get((_thread.get_ident(), name), getattr(type(self), name))

    def __setattr__(self, name: str, value: Any) -> None:
        object.__getattribute__(self, "_values")[_thread.get_ident(), name] = value


def _read_clock() -> float:
    import _clock

    return _clock.elapsed() / 1e9


def _wait(seconds: float) -> None:
    import _sleep

    _sleep.sleep(int(seconds * 1e9))


def now() -> float:
    return _read_clock()


def code_of(function: Any) -> Any:
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    return function.__code__ if type(function) is type(code_of) else None


def is_async(function: Any) -> bool:
    return bool(getattr(getattr(function, "__code__", None), "co_flags", 0) & _COROUTINE_CODE)


def _watch_if_unread(future: Any) -> None:
    if future._log_traceback:
        _core.watch(future, "_report_failure")


def note_failure(future: Any) -> None:
    """A failure that nobody reads is reported when its future is dropped. Nearly all are read by a callback."""
    if future._loop.is_running():
        future._loop.call_soon(_watch_if_unread, future)
    else:
        _watch_if_unread(future)


class Bell:
    """Stands for a loop's selector. Only a timer or another thread can end a wait."""

    def __init__(self, ready: Sequence) -> None:
        self._ready, self._lock = ready, _thread.allocate_lock()

    def ring(self) -> None:
        if self._lock.locked():
            self._lock.release()

    def select(self, timeout: float | None) -> None:
        if timeout == 0:
            return
        # A dropped generator may hold what a task waits for.
        _core.observe()
        if self._ready:
            return
        if _thread._count():
            self._lock.acquire(timeout=-1 if timeout is None else timeout)
        elif timeout is not None:
            # CPython waits in epoll, which counts whole milliseconds.
            _wait(-(-timeout // 0.001) * 0.001)
        elif not _core.rescue():
            raise RuntimeError("deadlock: every task is waiting, and no timer is set")
