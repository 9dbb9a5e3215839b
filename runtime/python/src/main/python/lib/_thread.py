"""Locks, for a guest's one thread."""

from __future__ import annotations

error = RuntimeError
TIMEOUT_MAX = 9223372036.0


def get_ident() -> int:
    return 1


class LockType:
    def __init__(self) -> None:
        self._held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if self._held and blocking and timeout < 0:
            raise RuntimeError("deadlock: the lock is held, and no other thread can release it")
        was_free, self._held = not self._held, True
        return was_free

    __enter__ = acquire

    def release(self, *details: Any) -> None:
        if not self._held:
            raise RuntimeError("release unlocked lock")
        self._held = False

    __exit__ = release

    def locked(self) -> bool:
        return self._held


allocate_lock = _set_sentinel = LockType


def start_new_thread(function: Callable, args: tuple, kwargs: dict | None = None) -> int:
    raise RuntimeError("can't start new thread")


def daemon_threads_allowed() -> bool:
    return True


def stack_size(size: int = 0) -> int:
    return 0


def _is_main_interpreter() -> bool:
    return True
