"""Base classes for a program's own finders and loaders."""

from __future__ import annotations

from _imp import PathFinder, SourceFileLoader
from abc import ABC


class Loader(ABC):
    def create_module(self, spec: Any) -> None:
        return None


class MetaPathFinder(ABC):
    def invalidate_caches(self) -> None:
        pass


class PathEntryFinder(ABC):
    def invalidate_caches(self) -> None:
        pass


Loader.register(SourceFileLoader)
MetaPathFinder.register(PathFinder)


def __getattr__(name: str) -> Any:
    from importlib.resources import abc

    return getattr(abc, name)
