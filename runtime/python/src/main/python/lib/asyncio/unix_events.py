"""The guest's event loop. It has timers, threads and signal handlers, and no sockets, pipes or processes."""

from __future__ import annotations

import _asyncio
import _signal
from asyncio import base_events, coroutines, events

__all__ = ("DefaultEventLoopPolicy", "SelectorEventLoop")


def _refusal(reason: str) -> Callable:
    async def refuse(*args: Any, **kwargs: Any) -> None:
        raise PermissionError(1, reason)

    return refuse


class _UnixSelectorEventLoop(base_events.BaseEventLoop):
    subprocess_exec = subprocess_shell = _refusal("a guest cannot start a process")
    create_connection = create_server = create_datagram_endpoint = _refusal("a guest has no network")
    create_unix_connection = create_unix_server = getaddrinfo = getnameinfo = create_connection

    def __init__(self) -> None:
        super().__init__()
        self._selector, self._handled_signals = _asyncio.Bell(self._ready), set()

    def _process_events(self, event_list: None) -> None:
        pass

    def _write_to_self(self) -> None:
        self._selector.ring()

    def add_signal_handler(self, sig: int, callback: Callable, *args: Any) -> None:
        if coroutines.iscoroutine(callback) or _asyncio.is_async(callback):
            raise TypeError("coroutines cannot be used with add_signal_handler()")
        self._check_closed()
        if sig in (_signal.SIGKILL, _signal.SIGSTOP):
            raise RuntimeError(f"sig {sig:d} cannot be caught")
        # In CPython the signal comes through a socket, which takes one more turn of the loop.
        handle = events.Handle(callback, args, self)
        _signal.signal(sig, lambda *_: self.call_soon_threadsafe(self._add_callback, handle))
        self._handled_signals.add(sig)

    def remove_signal_handler(self, sig: int) -> bool:
        if sig not in self._handled_signals:
            return False
        self._handled_signals.discard(sig)
        _signal.signal(sig, _signal.default_int_handler if sig == _signal.SIGINT else _signal.SIG_DFL)
        return True

    def close(self) -> None:
        super().close()
        for sig in list(self._handled_signals):
            self.remove_signal_handler(sig)


class _UnixDefaultEventLoopPolicy(events.BaseDefaultEventLoopPolicy):
    _loop_factory = _UnixSelectorEventLoop


SelectorEventLoop = _UnixSelectorEventLoop
DefaultEventLoopPolicy = _UnixDefaultEventLoopPolicy
