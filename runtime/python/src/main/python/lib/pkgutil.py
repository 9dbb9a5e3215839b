"""The modules and the data of packages, as they were when the program was translated."""

from __future__ import annotations

import _imp
import importlib
import sys
from collections import namedtuple
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader

__all__ = (
    "ModuleInfo extend_path find_loader get_data get_importer get_loader iter_importers iter_modules resolve_name "
    "walk_packages"
).split()

ModuleInfo = namedtuple("ModuleInfo", "module_finder name ispkg")


def _finder(folder: str) -> FileFinder:
    return FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))


def get_importer(path_item: Any) -> FileFinder | None:
    """Gives None for a folder in which the program has nothing."""
    return _finder(str(path_item)) if _imp.entries(str(path_item)) else None


def iter_importers(fullname: str = "") -> Iterator:
    if fullname.startswith("."):
        raise ImportError(f"Relative module name {fullname!r} not supported")
    if parent := fullname.rpartition(".")[0]:
        yield from map(get_importer, getattr(importlib.import_module(parent), "__path__", ()))
    else:
        yield from [*sys.meta_path, *map(get_importer, sys.path)]


def _deprecated(name: str) -> None:
    import warnings

    message = (
        f"'pkgutil.{name}' is deprecated and slated for removal in Python 3.14; use importlib.util.find_spec() instead"
    )
    warnings.warn(message, DeprecationWarning, 3)


def _loader_of(name: str) -> Any:
    try:
        spec = importlib.util.find_spec(name)
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise ImportError(f"Error while finding loader for {name!r} ({type(error)}: {error})") from error
    return spec and spec.loader


def find_loader(fullname: str) -> Any:
    _deprecated("find_loader")
    return _loader_of(fullname)


def get_loader(module_or_name: Any) -> Any:
    _deprecated("get_loader")
    module = sys.modules.get(module_or_name, module_or_name)
    return _loader_of(module) if isinstance(module, str) else getattr(module, "__loader__", None)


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
                yield ModuleInfo(_finder(folder), prefix + name, is_package)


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
