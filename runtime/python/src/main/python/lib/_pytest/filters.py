"""Records the warnings of a test, under the filters of the ini file, the command line and its marks."""

from __future__ import annotations

import builtins
import contextlib
import importlib
import re
import sys
import warnings

from _pytest.outcomes import PytestUnhandledThreadExceptionWarning, UsageError

_ACTIONS = "default", "always", "ignore", "module", "once", "error"


def _add(text: str, is_literal: bool) -> None:
    action, message, category, module, line, *extra = [part.strip() for part in (text + "::::").split(":")]
    home, _, name = (category or "Warning").rpartition(".")
    if is_literal:
        message, module = re.escape(message), module and re.escape(module) + r"\Z"
    try:
        action = next((each for each in _ACTIONS if each.startswith(action)), "always" if action == "all" else None)
        kind = getattr(importlib.import_module(home) if home else builtins, name)
        if action is None or any(extra) or not isinstance(kind, type) or not issubclass(kind, Warning):
            raise ValueError("expected ACTION:MESSAGE:CATEGORY:MODULE:LINE")
        warnings.filterwarnings(action, message, kind, module, int(line or 0))
    except (ValueError, ImportError, AttributeError, re.error) as error:
        raise UsageError(f"the filter of warnings {text!r} is wrong: {error}") from None


def _thread_failed(failure: Any) -> None:
    message = f"Exception in thread {getattr(failure.thread, 'name', '')}: {failure.exc_value!r}"
    warnings.warn(PytestUnhandledThreadExceptionWarning(message))


@contextlib.contextmanager
def recording(session: Any, item: Any = None) -> Iterator[None]:
    config, threading = session.config, sys.modules.get("threading")
    if "no:warnings" in config.option.plugins:
        yield
        return
    with warnings.catch_warnings(record=True) as caught:
        if not sys.warnoptions:
            warnings.simplefilter("always", DeprecationWarning)
            warnings.simplefilter("always", PendingDeprecationWarning)
        for text in config.getini("filterwarnings"):
            _add(text, False)
        for text in config.option.pythonwarnings:
            _add(text, True)
        for mark in reversed(list(item.iter_markers("filterwarnings"))) if item else ():
            for text in mark.args:
                _add(text, False)
        if threading and threading.excepthook is threading.__excepthook__:
            threading.excepthook = _thread_failed
        try:
            yield
        finally:
            session.terminal.warnings += [(item.nodeid if item else "", each) for each in caught]
