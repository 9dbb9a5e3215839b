"""Signals. None reaches a guest from outside, so a handler runs only for raise_signal, and there are no timers."""

from __future__ import annotations

_NAMES = (
    "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG "
    "XCPU XFSZ VTALRM PROF WINCH IO PWR SYS"
).split()
globals().update({"SIG" + name: number for number, name in enumerate(_NAMES, 1)})
SIG_DFL, SIG_IGN, NSIG = 0, 1, 65


def default_int_handler(signalnum: int, frame: Any, /) -> None:
    raise KeyboardInterrupt


_handlers = {2: default_int_handler, 13: SIG_IGN}


def getsignal(signalnum: int, /) -> Any:
    if not 0 < signalnum < NSIG:
        raise ValueError("signal number out of range")
    return _handlers.get(signalnum, SIG_DFL)


def valid_signals() -> set[int]:
    """The C library keeps two for its threads."""
    return set(range(1, NSIG)) - {32, 33}


def signal(signalnum: int, handler: Any, /) -> Any:
    if signalnum in (9, 19):
        raise OSError(22, "Invalid argument")
    if not callable(handler) and handler not in (SIG_DFL, SIG_IGN):
        raise TypeError("signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
    before, _handlers[signalnum] = getsignal(signalnum), handler
    return before


def raise_signal(signalnum: int, /) -> None:
    handler = getsignal(signalnum)
    if callable(handler):
        handler(signalnum, None)
    elif handler == SIG_DFL:
        import _process

        _process._exit(128 + signalnum)


def alarm(seconds: int, /) -> int:
    if seconds:
        raise NotImplementedError(
            "a guest gets no signals; check time.monotonic() in the loop, or run it under timeout"
        )
    return 0
