"""A guest has no installed packages."""

from __future__ import annotations

import _imp
import sys

ENABLE_USER_SITE = False
USER_BASE = USER_SITE = None


def addsitedir(sitedir: str, known_paths: set | None = None) -> None:
    if (folder := _imp.absolute(str(sitedir))) not in sys.path:
        sys.path.append(folder)


def getsitepackages(prefixes: list | None = None) -> list[str]:
    return []
