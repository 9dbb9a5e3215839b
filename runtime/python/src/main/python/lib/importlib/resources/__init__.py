"""The data files of packages. They are linked into the program, so reading one needs no right."""

from __future__ import annotations

import _imp
import importlib
import io
import sys
from contextlib import contextmanager
from pathlib import PurePosixPath

__all__ = "as_file contents files is_resource open_binary open_text path read_binary read_text".split()


Resource = str


def __getattr__(name: str) -> Any:
    if name not in ("Anchor", "Package", "ResourceReader"):
        raise AttributeError(f"module 'importlib.resources' has no attribute {name!r}")
    from importlib.resources.abc import ResourceReader
    from typing import Union

    return ResourceReader if name == "ResourceReader" else Union[type(sys), str]  # noqa: UP007


class _Resource(PurePosixPath):
    def is_file(self) -> bool:
        return _imp.data(str(self)) is not None

    def is_dir(self) -> bool:
        return bool(_imp.entries(str(self)))

    def exists(self) -> bool:
        return self.is_file() or self.is_dir()

    def iterdir(self) -> Iterator[_Resource]:
        return (self / name for name in _imp.entries(str(self)))

    def rglob(self, pattern: str) -> Iterator[_Resource]:
        for child in self.iterdir():
            if child.match(pattern):
                yield child
            yield from child.rglob(pattern)

    def glob(self, pattern: str) -> Iterator[_Resource]:
        if pattern.startswith("**/"):
            return self.rglob(pattern[3:])
        return (found for found in self.rglob(pattern) if len(found.parts) == len((self / pattern).parts))

    def read_bytes(self) -> bytes:
        if (data := _imp.data(str(self))) is None:
            raise OSError(*((21, "Is a directory") if self.is_dir() else (2, "No such file or directory")), str(self))
        return data

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        return self.open("r", encoding=encoding, errors=errors).read()

    def open(self, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if mode not in ("r", "rt", "rb"):
            raise ValueError(f"invalid mode {mode!r}; a resource can only be read")
        stream = io.BytesIO(self.read_bytes())
        return stream if mode == "rb" else io.TextIOWrapper(stream, *args, **kwargs)


def files(anchor: Any = None) -> _Resource:
    anchor = anchor or sys._getframemodulename(1)
    module = importlib.import_module(anchor) if isinstance(anchor, str) else anchor
    return _Resource(module.__path__[0]) if hasattr(module, "__path__") else _Resource(module.__file__).parent


@contextmanager
def as_file(resource: Any) -> Iterator:
    import pathlib
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        copy = pathlib.Path(folder, resource.name)
        for each in [resource, *resource.rglob("*")]:
            if each.is_file():
                target = copy / each.relative_to(resource)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(each.read_bytes())
        yield copy


def open_binary(package: Any, resource: str) -> Any:
    return (files(package) / resource).open("rb")


def open_text(package: Any, resource: str, encoding: str = "utf-8", errors: str = "strict") -> Any:
    return (files(package) / resource).open("r", encoding=encoding, errors=errors)


def read_binary(package: Any, resource: str) -> bytes:
    return (files(package) / resource).read_bytes()


def read_text(package: Any, resource: str, encoding: str = "utf-8", errors: str = "strict") -> str:
    return (files(package) / resource).read_text(encoding, errors)


def contents(package: Any) -> list[str]:
    return [each.name for each in files(package).iterdir()]


def is_resource(package: Any, name: str) -> bool:
    return (files(package) / name).is_file()


def path(package: Any, resource: str) -> Any:
    return as_file(files(package) / resource)
