"""Lines of files. Those of the program come from its translation, so that a traceback needs no right."""

from __future__ import annotations

import _core

__all__ = ["checkcache", "clearcache", "getline", "lazycache"]

cache = {}


def _read(filename: str) -> str:
    import _io

    with _io.open(filename, encoding="utf-8-sig") as file:
        return file.read()


def updatecache(filename: str, module_globals: dict | None = None) -> list[str]:
    cache.pop(filename, None)
    if not filename or filename.startswith("<"):
        return []
    text, is_linked = _core.source(str(filename)), True
    if not text:
        try:
            text, is_linked = _read(filename), False
        except (ImportError, OSError, UnicodeError):
            return []
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")] if text else []
    cache[filename] = len(text), None if is_linked else 0, lines, filename
    return lines


def getlines(filename: str, module_globals: dict | None = None) -> list[str]:
    return cache[filename][2] if len(cache.get(filename, ())) == 4 else updatecache(filename)


def getline(filename: str, lineno: int, module_globals: dict | None = None) -> str:
    lines = getlines(filename)
    return lines[lineno - 1] if 1 <= lineno <= len(lines) else ""


def checkcache(filename: str | None = None) -> None:
    """Forgets what was read from a file, which may have changed."""
    for name in list(cache) if filename is None else [filename]:
        if len(cache.get(name, ())) == 4 and cache[name][1] is not None:
            del cache[name]


def clearcache() -> None:
    cache.clear()


def lazycache(filename: str, module_globals: dict | None) -> bool:
    return False
