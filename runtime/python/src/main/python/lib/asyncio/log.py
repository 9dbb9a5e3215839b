"""Passes asyncio's reports to logging if the program has imported it, and otherwise does what logging would."""

from __future__ import annotations

import sys

import _core


class _Logger:
    def __getattr__(self, name: str) -> Any:
        if "logging" in sys.modules:
            return getattr(sys.modules["logging"].getLogger("asyncio"), name)
        if name not in ("debug", "warning", "error"):
            raise AttributeError(f"asyncio's logger has {name!r} only once logging is imported")
        return (lambda *args, **kwargs: None) if name == "debug" else _report


def _report(message: str, *args: Any, exc_info: Any = False) -> None:
    failure = sys.exception() if exc_info is True else exc_info and exc_info[1]
    sys.stderr.write(
        (message % args if args else message) + "\n" + (_core.format_exception(failure) if failure else "")
    )


logger = _Logger()
