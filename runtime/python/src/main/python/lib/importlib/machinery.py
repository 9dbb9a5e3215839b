"""The classes that find and load modules."""

from __future__ import annotations

import _imp
from _imp import ModuleSpec, PathFinder, SourceFileLoader

SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = DEBUG_BYTECODE_SUFFIXES = OPTIMIZED_BYTECODE_SUFFIXES = [".pyc"]
EXTENSION_SUFFIXES = []


class FileFinder:
    """Finds the modules in one folder, as far as they were translated."""

    def __init__(self, path: str, *loader_details: tuple) -> None:
        if [(loader, list(suffixes)) for loader, suffixes in loader_details] != [(SourceFileLoader, SOURCE_SUFFIXES)]:
            raise NotImplementedError("a guest's FileFinder takes only (SourceFileLoader, SOURCE_SUFFIXES)")
        self.path = _imp.absolute(path)

    def __repr__(self) -> str:
        return f"FileFinder({self.path!r})"

    def invalidate_caches(self) -> None:
        pass

    def find_spec(self, fullname: str, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(fullname, [self.path])
        # The library's modules are found whatever the path is.
        return spec if spec is None or spec.origin is None or spec.origin.startswith(self.path) else None


def all_suffixes() -> list[str]:
    return SOURCE_SUFFIXES + BYTECODE_SUFFIXES
