"""Imports by name. A program has the modules that its statements and its strings name."""

from __future__ import annotations

import _imp
import sys

__all__ = ["__import__", "import_module", "invalidate_caches", "reload"]

__import__ = __import__


def _resolve_name(name: str, package: str | None) -> str:
    bare = name.lstrip(".")
    level = len(name) - len(bare)
    if not level:
        return name
    if not package:
        raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
    if level > package.count(".") + 1:
        raise ImportError("attempted relative import beyond top-level package")
    return package.rsplit(".", level - 1)[0] + ("." + bare if bare else "")


def import_module(name: str, package: str | None = None) -> Any:
    name = _resolve_name(name, package)
    __import__(name)
    return sys.modules[name]


def invalidate_caches() -> None:
    for finder in sys.meta_path:
        if hasattr(finder, "invalidate_caches"):
            finder.invalidate_caches()


def reload(module: Any) -> Any:
    """Runs the module again, as it was when the program was translated."""
    spec = getattr(module, "__spec__", None)
    if spec is None:
        raise TypeError("reload() argument must be a module")
    if sys.modules.get(spec.name) is not module:
        raise ImportError(f"module {spec.name} not in sys.modules", name=spec.name)
    if spec.loader is not None:
        spec.loader.exec_module(module)
    return sys.modules[spec.name]


from importlib import machinery, util  # noqa: E402
