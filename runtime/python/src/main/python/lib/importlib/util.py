"""Finding modules, and loading them step by step."""

from __future__ import annotations

import _imp
import importlib
import sys
from _imp import ModuleSpec, SourceFileLoader, module_from_spec


def resolve_name(name: str, package: str | None) -> str:
    if name.startswith(".") and not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    return importlib._resolve_name(name, package)


def decode_source(source_bytes: bytes) -> str:
    import io
    import tokenize

    encoding, _ = tokenize.detect_encoding(io.BytesIO(source_bytes).readline)
    return source_bytes.decode(encoding).replace("\r\n", "\n").replace("\r", "\n")


def cache_from_source(path: Any, debug_override: bool | None = None, *, optimization: Any = None) -> str:
    raise NotImplementedError("sys.implementation.cache_tag is None")


def source_from_cache(path: Any) -> str:
    raise NotImplementedError("sys.implementation.cache_tag is None")


def __getattr__(name: str) -> Any:
    if name != "Loader":
        raise AttributeError(f"module 'importlib.util' has no attribute {name!r}")
    from importlib.abc import Loader

    return Loader


def find_spec(name: str, package: str | None = None) -> ModuleSpec | None:
    name = resolve_name(name, package)
    if name in sys.modules:
        module = sys.modules[name]
        if module is not None and getattr(module, "__spec__", None) is None:
            raise ValueError(f"{name}.__spec__ is None")
        return module and module.__spec__
    parent = name.rpartition(".")[0]
    path = getattr(importlib.import_module(parent), "__path__", None) if parent else None
    if parent and path is None:
        raise ModuleNotFoundError(
            f"__path__ attribute not found on {parent!r} while trying to find {name!r}", name=name
        )
    return _imp.find_spec(name, path)


def spec_from_loader(name: str, loader: Any, *, origin: str | None = None, is_package: bool | None = None) -> Any:
    if hasattr(loader, "get_filename"):
        return spec_from_file_location(name, loader.get_filename(name), loader=loader)
    if is_package is None and hasattr(loader, "is_package"):
        try:
            is_package = loader.is_package(name)
        except ImportError:
            pass
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = ...
) -> ModuleSpec | None:
    path = _imp.absolute(str(loader.get_filename(name) if location is None else location))
    if loader is None and not path.endswith(".py"):
        return None
    spec = ModuleSpec(name, loader or SourceFileLoader(name, path), origin=path)
    spec.has_location = True
    folder, _, file = path.rpartition("/")
    if submodule_search_locations == [] or (submodule_search_locations is ... and file == "__init__.py"):
        spec.submodule_search_locations = [folder]
    elif submodule_search_locations is not ...:
        spec.submodule_search_locations = submodule_search_locations
    return spec


class LazyLoader:
    """Loads at once, since a translated module costs little to load."""

    def __init__(self, loader: Any) -> None:
        self.loader = loader

    @classmethod
    def factory(cls, loader: Callable) -> Callable:
        return lambda *args, **kwargs: cls(loader(*args, **kwargs))

    def create_module(self, spec: ModuleSpec) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__spec__.loader = module.__loader__ = self.loader
        self.loader.exec_module(module)
