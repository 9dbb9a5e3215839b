"""Paths that match a wildcard pattern."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase

__all__ = ("escape glob iglob").split()


def has_magic(s: str) -> bool:
    return any(char in s for char in "*?[")


def escape(pathname: Any) -> str:
    return "".join(f"[{char}]" if has_magic(char) else char for char in os.fspath(pathname))


class _Search:
    def __init__(self, root: str, recursive: bool, hidden: bool) -> None:
        self.root, self.recursive, self.hidden = root, recursive, hidden

    def real(self, path: str) -> str:
        return os.path.join(self.root, path) or "."

    def entries(self, folder: str, pattern: str) -> list[str]:
        try:
            names = os.listdir(self.real(folder))
        except OSError:
            return []
        dotted = self.hidden or pattern.startswith(".")
        return [
            os.path.join(folder, name) for name in names if (dotted or name[0] != ".") and fnmatchcase(name, pattern)
        ]

    def below(self, folder: str) -> Iterator[str]:
        for path in self.entries(folder, "*"):
            yield path
            yield from self.below(path)

    def expand(self, path: str, parts: list[str]) -> Iterator[str]:
        if not parts:
            if path and os.path.lexists(self.real(path)):
                yield path
            return
        if parts[0] == "**" and self.recursive:
            found = [os.path.join(path, ""), *self.below(path)]
        else:
            found = self.entries(path, parts[0]) if has_magic(parts[0]) else [os.path.join(path, parts[0])]
        for child in found:
            yield from self.expand(child, parts[1:])


def iglob(
    pathname: Any, *, root_dir: Any = None, recursive: bool = False, include_hidden: bool = False
) -> Iterator[str]:
    pattern = os.fspath(pathname)
    return _Search(os.fspath(root_dir or ""), recursive, include_hidden).expand(
        "/" * pattern.startswith("/"), pattern.split("/")
    )


def glob(pathname: Any, **options: Any) -> list[str]:
    return list(iglob(pathname, **options))
