"""Warnings and their filters."""

from __future__ import annotations

import sys

import _core

filters = [("default", None, DeprecationWarning, lambda name: name == "__main__", 0)]
filters += [
    ("ignore", None, category, None, 0)
    for category in (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
]
_shown = set()


class WarningMessage:
    def __init__(self, message: Warning, category: type, filename: str, lineno: int) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno


def formatwarning(message: Any, category: type, filename: str, lineno: int, line: str | None = None) -> str:
    source = (line or _core.source_line(filename, lineno) or "").strip()
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (source and f"  {source}\n")


def showwarning(
    message: Any, category: type, filename: str, lineno: int, file: Any = None, line: str | None = None
) -> None:
    (file or sys.stderr).write(formatwarning(message, category, filename, lineno, line))


def _add(
    action: str, message: Callable | None, category: type, module: Callable | None, lineno: int, append: bool
) -> None:
    if action not in ("default", "error", "ignore", "always", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    filters.insert(len(filters) * append, (action, message, category, module, lineno))
    _shown.clear()


def simplefilter(action: str, category: type = Warning, lineno: int = 0, append: bool = False) -> None:
    _add(action, None, category, None, lineno, append)


def resetwarnings() -> None:
    filters.clear()


def filterwarnings(
    action: str, message: str = "", category: type = Warning, module: str = "", lineno: int = 0, append: bool = False
) -> None:
    import re

    _add(action, re.compile(message, re.IGNORECASE).match, category, re.compile(module).match, lineno, append)


def warn(message: Any, category: type | None = None, stacklevel: int = 1, source: Any = None) -> None:
    warning = message if isinstance(message, Warning) else (category or UserWarning)(message)
    frame = sys._getframe(1)
    for _ in range(stacklevel - 1):
        frame = frame.f_back or frame
    text, module, action = str(warning), frame.f_globals.get("__name__", ""), "default"
    for choice, by_text, kind, by_module, lineno in filters:
        if (
            isinstance(warning, kind)
            and (not by_text or by_text(text))
            and (not by_module or by_module(module))
            and lineno in (0, frame.f_lineno)
        ):
            action = choice
            break
    if action == "error":
        raise warning
    key = (text, type(warning), action != "once" and module, action == "default" and frame.f_lineno)
    if action == "always" or (action != "ignore" and key not in _shown):
        _shown.add(key)
        showwarning(warning, type(warning), frame.f_code.co_filename, frame.f_lineno)


class catch_warnings:
    def __init__(self, *, record: bool = False, action: str | None = None, category: type = Warning) -> None:
        self._log, self._action, self._category = [] if record else None, action, category

    def __enter__(self) -> list | None:
        global showwarning
        self._saved = list(filters), showwarning
        _shown.clear()
        if self._action:
            simplefilter(self._action, self._category)
        if self._log is not None:
            showwarning = lambda *details: self._log.append(WarningMessage(*details))
        return self._log

    def __exit__(self, *details: Any) -> None:
        global showwarning
        filters[:], showwarning = self._saved
