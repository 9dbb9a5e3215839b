"""Shows the time zones as files, to the packages that look for them where a distribution has them."""

from __future__ import annotations

FOLDER = "/usr/share/zoneinfo/"


def _zones() -> dict:
    from _zones import ZONES

    return ZONES


def content(path: Any) -> bytes | None:
    if isinstance(path, str) and path.startswith(FOLDER):
        try:
            return _zones().get(path.removeprefix(FOLDER))
        except ImportError:
            pass
    return None
