"""Signals. None reaches a guest from outside, so a handler runs only for raise_signal, and there are no timers."""

from __future__ import annotations

_NAMES = (
    "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG "
    "XCPU XFSZ VTALRM PROF WINCH IO PWR SYS"
).split()
globals().update({"SIG" + name: number for number, name in enumerate(_NAMES, 1)})
SIG_DFL, SIG_IGN, NSIG = 0, 1, 65
SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK = ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF = range(3)
_DESCRIPTIONS = (
    "Hangup,Interrupt,Quit,Illegal instruction,Trace/breakpoint trap,Aborted,Bus error,Floating point exception,Killed,"
    "User defined signal 1,Segmentation fault,User defined signal 2,Broken pipe,Alarm clock,Terminated,Stack fault,"
    "Child exited,Continued,Stopped (signal),Stopped,Stopped (tty input),Stopped (tty output),Urgent I/O condition,"
    "CPU time limit exceeded,File size limit exceeded,Virtual timer expired,Profiling timer expired,Window changed,"
    "I/O possible,Power failure,Bad system call"
).split(",")
_UNCATCHABLE, _HARMLESS, _FIRST_REAL_TIME = {9, 19}, {17, 18, 23, 28}, 34
_blocked, _pending = set(), set()


def default_int_handler(signalnum: int, frame: Any, /) -> None:
    raise KeyboardInterrupt


_handlers = {2: default_int_handler, 13: SIG_IGN}


def getsignal(signalnum: int, /) -> Any:
    if not 0 < signalnum < NSIG:
        raise ValueError("signal number out of range")
    return _handlers.get(signalnum, SIG_DFL)


def strsignal(signalnum: int, /) -> str | None:
    getsignal(signalnum)
    if signalnum >= _FIRST_REAL_TIME:
        return f"Real-time signal {signalnum - _FIRST_REAL_TIME}"
    return _DESCRIPTIONS[signalnum - 1] if signalnum <= len(_DESCRIPTIONS) else None


def valid_signals() -> set[int]:
    """The C library keeps two for its threads."""
    return set(range(1, NSIG)) - {32, 33}


def signal(signalnum: int, handler: Any, /) -> Any:
    if signalnum in _UNCATCHABLE:
        raise OSError(22, "Invalid argument")
    if not callable(handler) and handler not in (SIG_DFL, SIG_IGN):
        raise TypeError("signal handler must be signal.SIG_IGN, signal.SIG_DFL, or a callable object")
    before, _handlers[signalnum] = getsignal(signalnum), handler
    return before


def raise_signal(signalnum: int, /) -> None:
    handler = getsignal(signalnum)
    if signalnum in _blocked:
        _pending.add(signalnum)
    elif callable(handler):
        handler(signalnum, None)
    elif handler == SIG_DFL and signalnum not in _HARMLESS:
        import _process

        _process._exit(128 + signalnum)


def pthread_sigmask(how: int, mask: Iterable[int], /) -> set[int]:
    """All threads have one mask."""
    global _blocked
    before, given = _blocked, set(map(int, mask)) - _UNCATCHABLE
    for number in given:
        getsignal(number)
    if how not in (SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK):
        raise OSError(22, "Invalid argument")
    _blocked = (before | given, before - given, given)[how]
    for number in sorted(_pending - _blocked):
        _pending.discard(number)
        raise_signal(number)
    return before


def sigpending() -> set[int]:
    return set(_pending)


def siginterrupt(signalnum: int, flag: bool, /) -> None:
    getsignal(signalnum)


def getitimer(which: int, /) -> tuple[float, float]:
    return 0.0, 0.0


def setitimer(which: int, seconds: float, interval: float = 0.0, /) -> tuple[float, float]:
    alarm(seconds)
    return getitimer(which)


def alarm(seconds: int, /) -> int:
    if seconds:
        raise NotImplementedError(
            "a guest gets no signals; check time.monotonic() in the loop, or run it under timeout"
        )
    return 0
