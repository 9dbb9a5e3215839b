"""The ways in which a test or a run ends early, and the runner's warnings."""

from __future__ import annotations

import enum
import re
import sys


class ExitCode(enum.IntEnum):
    OK = 0
    TESTS_FAILED = 1
    INTERRUPTED = 2
    INTERNAL_ERROR = 3
    USAGE_ERROR = 4
    NO_TESTS_COLLECTED = 5


class OutcomeException(BaseException):
    """Not an Exception, so that the code under test does not swallow it."""

    def __init__(self, msg: str = "", pytrace: bool = True) -> None:
        if not isinstance(msg, str):
            raise TypeError(f"the reason must be a string, not {type(msg).__name__}")
        super().__init__(msg)
        self.msg, self.pytrace = msg, pytrace


class Failed(OutcomeException):
    __module__ = "builtins"


class XFailed(Failed):
    # Under --runxfail, the test goes on.
    is_ignored = False


class Skipped(OutcomeException):
    __module__ = "builtins"
    allow_module_level = False


class Exit(Exception):
    def __init__(self, msg: str, returncode: int | None) -> None:
        super().__init__(msg)
        self.msg, self.returncode = msg, returncode


class UsageError(Exception):
    pass


def fail(reason: str = "", pytrace: bool = True) -> None:
    raise Failed(reason, pytrace)


def xfail(reason: str = "") -> None:
    if not XFailed.is_ignored:
        raise XFailed(reason)


def skip(reason: str = "", *, allow_module_level: bool = False) -> None:
    skipped = Skipped(reason)
    skipped.allow_module_level = allow_module_level
    raise skipped


def exit(reason: str = "", returncode: int | None = None) -> None:
    raise Exit(reason, returncode)


fail.Exception, xfail.Exception, skip.Exception, exit.Exception = Failed, XFailed, Skipped, Exit


def is_skip(error: BaseException | None) -> bool:
    return isinstance(error, (Skipped, getattr(sys.modules.get("unittest"), "SkipTest", Skipped)))


def release(version: str) -> list[int]:
    numbers = [int(part) for part in re.match(r"[\d.]*", version)[0].split(".") if part]
    return numbers + [0] * (4 - len(numbers))


def importorskip(
    modname: str, minversion: str | None = None, reason: str | None = None, *, exc_type: type = ModuleNotFoundError
) -> Any:
    try:
        __import__(modname)
    except exc_type as error:
        reason = reason or f"could not import {modname!r}: {error}"
    else:
        version = getattr(sys.modules[modname], "__version__", None)
        if minversion is None or (version is not None and release(version) >= release(minversion)):
            return sys.modules[modname]
        reason = f"module {modname!r} has __version__ {version!r}, required is: {minversion!r}"
    skip(reason, allow_module_level=True)


class PytestWarning(UserWarning):
    pass


class PytestAssertRewriteWarning(PytestWarning):
    pass


class PytestCollectionWarning(PytestWarning):
    pass


class PytestConfigWarning(PytestWarning):
    pass


class PytestDeprecationWarning(PytestWarning, DeprecationWarning):
    pass


class PytestReturnNotNoneWarning(PytestWarning):
    pass


class PytestUnhandledThreadExceptionWarning(PytestWarning):
    pass


class PytestUnknownMarkWarning(PytestWarning):
    pass


class PytestUnraisableExceptionWarning(PytestWarning):
    """Never given, since nothing is finalised. Projects name it in their filters."""
