"""Base classes for a program's own finders and loaders."""

from __future__ import annotations

from _imp import PathFinder, SourceFileLoader
from abc import ABC, abstractmethod
from importlib.machinery import FileFinder


class Loader(ABC):
    def create_module(self, spec: Any) -> None:
        return None


class MetaPathFinder(ABC):
    def invalidate_caches(self) -> None:
        pass


class PathEntryFinder(ABC):
    def invalidate_caches(self) -> None:
        pass


class ResourceLoader(Loader):
    @abstractmethod
    def get_data(self, path: str) -> bytes:
        raise OSError


class InspectLoader(Loader):
    """A guest cannot compile the source, so a subclass loads a module only if it has an exec_module of its own."""

    def is_package(self, fullname: str) -> bool:
        raise ImportError

    @abstractmethod
    def get_source(self, fullname: str) -> str | None:
        raise ImportError

    @staticmethod
    def source_to_code(data: Any, path: str = "<string>") -> Any:
        return compile(data, path, "exec")

    def get_code(self, fullname: str) -> Any:
        source = self.get_source(fullname)
        return None if source is None else self.source_to_code(source)

    def exec_module(self, module: Any) -> None:
        if (code := self.get_code(module.__name__)) is None:
            raise ImportError(f"cannot load module {module.__name__!r} when get_code() returns None")
        exec(code, vars(module))


class ExecutionLoader(InspectLoader):
    @abstractmethod
    def get_filename(self, fullname: str) -> str:
        raise ImportError


class FileLoader(ResourceLoader, ExecutionLoader):
    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name) ^ hash(self.path)

    def get_filename(self, name: str | None = None) -> str:
        if name not in (None, self.name):
            raise ImportError(f"loader for {self.name} cannot handle {name}", name=name)
        return self.path

    def get_data(self, path: str) -> bytes:
        with open(path, "rb") as file:
            return file.read()


class SourceLoader(ResourceLoader, ExecutionLoader):
    def is_package(self, fullname: str) -> bool:
        stem = self.get_filename(fullname).rpartition("/")[2].rsplit(".", 1)[0]
        return stem == "__init__" != fullname.rpartition(".")[2]

    def get_source(self, fullname: str) -> str:
        from importlib.util import decode_source

        path = self.get_filename(fullname)
        try:
            data = self.get_data(path)
        except OSError as error:
            raise ImportError("source not available through get_data()", name=fullname) from error
        return decode_source(data)

    def path_stats(self, path: str) -> dict:
        raise OSError

    path_mtime = path_stats

    def set_data(self, path: str, data: bytes) -> None:
        pass


SourceLoader.register(SourceFileLoader)
MetaPathFinder.register(PathFinder)
PathEntryFinder.register(FileFinder)


def __getattr__(name: str) -> Any:
    from importlib.resources import abc

    return getattr(abc, name)
