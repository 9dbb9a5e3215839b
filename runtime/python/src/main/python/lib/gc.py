"""The collector. Go's runs whatever the switches say, and frees cycles too."""

from __future__ import annotations

import _core

garbage = []
callbacks = []
_enabled = True
_thresholds = (700, 10, 10)


def collect(generation: int = 2) -> int:
    """Gives the number of dropped objects that had a weak reference or something to clean up."""
    return _core.collect()


def enable() -> None:
    global _enabled
    _enabled = True


def disable() -> None:
    global _enabled
    _enabled = False


def isenabled() -> bool:
    return _enabled


def get_threshold() -> tuple:
    return _thresholds


def set_threshold(*thresholds: int) -> None:
    global _thresholds
    _thresholds = thresholds + _thresholds[len(thresholds) :]


def freeze() -> None:
    pass


unfreeze = freeze


def get_debug() -> int:
    return 0


def set_debug(flags: int, /) -> None:
    if flags:
        raise NotImplementedError("the collector has no debugging output")
