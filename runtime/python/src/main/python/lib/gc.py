"""The collector's switches. Go's collector runs regardless, and frees cycles too."""

from __future__ import annotations

_enabled = True


def collect(generation: int = 2) -> int:
    return 0


def enable() -> None:
    global _enabled
    _enabled = True


def disable() -> None:
    global _enabled
    _enabled = False


def isenabled() -> bool:
    return _enabled
