"""Finds modules in a zip file, and reads their source and data. Loading one would compile it, so that raises."""

from __future__ import annotations

import _imp

__all__ = ["ZipImportError", "zipimporter"]

_MODULE_FILES = ("/__init__.py", "/__init__.pyc", ".py", ".pyc")


class ZipImportError(ImportError):
    pass


class zipimporter:
    def __init__(self, path: str) -> None:
        import os

        if not isinstance(path, str):
            raise TypeError(f"expected str, not {type(path)!r}")
        if not path:
            raise ZipImportError("archive path is empty", path=path)
        self.archive, self.prefix = path, ""
        while self.archive and not os.path.exists(self.archive):
            self.archive, folder = os.path.split(self.archive)
            self.prefix = os.path.join(folder, self.prefix)
        if not os.path.isfile(self.archive):
            raise ZipImportError("not a Zip file", path=path)
        self._names = self._listing()

    def __repr__(self) -> str:
        return f'<zipimporter object "{self.archive}/{self.prefix}">'

    def _listing(self) -> set[str]:
        import zipfile

        try:
            with zipfile.ZipFile(self.archive) as archive:
                return set(archive.namelist())
        except zipfile.BadZipFile:
            raise ZipImportError(f"not a Zip file: {self.archive!r}", path=self.archive) from None
        except OSError:
            raise ZipImportError(f"can't open Zip file: {self.archive!r}", path=self.archive) from None

    def invalidate_caches(self) -> None:
        try:
            self._names = self._listing()
        except ZipImportError:
            self._names = set()

    def get_filename(self, fullname: str) -> str:
        for ending in _MODULE_FILES:
            if (name := self.prefix + fullname.rpartition(".")[2] + ending) in self._names:
                return f"{self.archive}/{name}"
        raise ZipImportError(f"can't find module {fullname!r}", name=fullname)

    def is_package(self, fullname: str) -> bool:
        return self.get_filename(fullname).endswith(_MODULE_FILES[:2])

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        folder = self.prefix + fullname.rpartition(".")[2]
        try:
            spec = _imp.ModuleSpec(fullname, self, origin=self.get_filename(fullname))
            spec.has_location = True
        except ZipImportError:
            if folder + "/" not in self._names:
                return None
            spec = _imp.ModuleSpec(fullname, None)
        if spec.loader is None or self.is_package(fullname):
            spec.submodule_search_locations = [f"{self.archive}/{folder}"]
        return spec

    def get_data(self, pathname: str) -> bytes:
        import zipfile

        if (name := pathname.removeprefix(self.archive + "/")) not in self._names:
            raise OSError(0, "", name)
        with zipfile.ZipFile(self.archive) as archive:
            return archive.read(name)

    def get_source(self, fullname: str) -> str | None:
        file = self.get_filename(fullname)
        return self.get_data(file).decode() if file.endswith(".py") else None

    def get_resource_reader(self, fullname: str) -> Any:
        from importlib.readers import ZipReader

        return ZipReader(self, fullname)

    def get_code(self, fullname: str) -> Any:
        file = self.get_filename(fullname)
        raise ZipImportError(f"a guest cannot load code from {file!r}; unpack the archive first", name=fullname)

    def load_module(self, fullname: str) -> Any:
        return self.get_code(fullname)

    def create_module(self, spec: Any) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        self.get_code(module.__name__)
