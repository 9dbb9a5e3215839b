"""Imports by name. A module is linked only if some import statement or literal names it."""

from __future__ import annotations

import sys


def import_module(name: str, package: str | None = None) -> Any:
    bare = name.lstrip(".")
    level = len(name) - len(bare)
    if level:
        if not package:
            raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
        if level > package.count(".") + 1:
            raise ImportError("attempted relative import beyond top-level package")
        name = package.rsplit(".", level - 1)[0] + ("." + bare if bare else "")
    __import__(name)
    return sys.modules[name]
