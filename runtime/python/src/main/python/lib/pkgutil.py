"""The modules and the data of packages, as they were when the program was translated."""

from __future__ import annotations

import _imp
import importlib
import sys
from collections import namedtuple

__all__ = ["ModuleInfo", "extend_path", "get_data", "iter_modules", "resolve_name", "walk_packages"]

ModuleInfo = namedtuple("ModuleInfo", "module_finder name ispkg")


class _Finder:
    def __init__(self, path: str) -> None:
        self.path = path

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        return _imp.PathFinder.find_spec(fullname, [self.path])


def iter_modules(path: Iterable | None = None, prefix: str = "") -> Iterator[ModuleInfo]:
    if isinstance(path, str):
        raise ValueError("path must be None or list of paths to look for modules in")
    seen = {"__init__"}
    for folder in map(str, sys.path if path is None else path):
        for entry in _imp.entries(folder):
            name = entry.removesuffix("/").removesuffix(".py")
            is_package = "__init__.py" in _imp.entries(f"{folder}/{entry}")
            if (is_package or entry.endswith(".py")) and "." not in name and name not in seen:
                seen.add(name)
                yield ModuleInfo(_Finder(folder), prefix + name, is_package)


def walk_packages(path: Iterable | None = None, prefix: str = "", onerror: Callable | None = None) -> Iterator:
    for found in iter_modules(path, prefix):
        yield found
        if found.ispkg:
            try:
                package = importlib.import_module(found.name)
            except Exception as failure:
                if onerror is not None:
                    onerror(found.name)
                elif not isinstance(failure, ImportError):
                    raise
            else:
                yield from walk_packages(package.__path__, found.name + ".", onerror)


def extend_path(path: list, name: str) -> list:
    parent, _, last = name.rpartition(".")
    folders = sys.modules[parent].__path__ if parent else sys.path
    portions = [_imp.absolute(f"{folder or '.'}/{last}") for folder in folders if last + "/" in _imp.entries(folder)]
    return list(dict.fromkeys([*path, *portions]))


def get_data(package: str, resource: str) -> bytes | None:
    file = getattr(importlib.import_module(package), "__file__", None)
    if file is None:
        return None
    path = f"{file.rpartition('/')[0]}/{resource}"
    if (data := _imp.data(path)) is None:
        raise FileNotFoundError(2, "No such file or directory", path)
    return data


def resolve_name(name: str) -> Any:
    module, colon, rest = name.partition(":")
    parts = module.split(".")
    attributes = rest.split(".") if rest else []
    if not all(part.isidentifier() for part in parts + attributes):
        raise ValueError(f"invalid format: {name!r}")
    known = len(parts) if colon else 1
    found = importlib.import_module(".".join(parts[:known]))
    while known < len(parts):
        try:
            found = importlib.import_module(".".join(parts[: known + 1]))
        except ImportError:
            break
        known += 1
    for attribute in parts[known:] + attributes:
        found = getattr(found, attribute)
    return found
