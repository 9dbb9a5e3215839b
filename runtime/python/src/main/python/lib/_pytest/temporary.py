"""The folders of tmp_path and tmpdir."""

from __future__ import annotations

import itertools
import os
import re
import shutil
from pathlib import Path

from _pytest.outcomes import UsageError

# A session's storage is small, so only the last runs are kept for a look.
_RUNS_KEPT = 3


def _numbered(parent: Path, prefix: str, start: int) -> Path:
    for number in itertools.count(start):
        try:
            (parent / f"{prefix}{number}").mkdir()
        except FileExistsError:
            continue
        return parent / f"{prefix}{number}"


class TempPathFactory:
    def __init__(self, config: Any) -> None:
        self._config, self._base, self._counts = config, None, {}
        self._temporary = os.environ.get("TMPDIR") or ("/tmp" if os.path.isdir("/tmp") else config.here)

    def getbasetemp(self) -> Path:
        if self._base is None:
            given = self._config.option.basetemp
            self._base = (self._emptied(self._config.absolute(given)) if given else self._next_run()).resolve()
        return self._base

    def _emptied(self, folder: Path) -> Path:
        if any(kept.is_relative_to(folder.resolve()) for kept in (self._config.here, self._config.rootpath)):
            raise UsageError("--basetemp is emptied, so it must not be the project's folder or one above it")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        return folder

    def _next_run(self) -> Path:
        runs = Path(self._temporary, "pytest-runs")
        runs.mkdir(exist_ok=True)
        numbers = sorted(int(name[7:]) for name in os.listdir(runs) if re.fullmatch(r"pytest-\d+", name))
        for number in numbers[: 1 - _RUNS_KEPT]:
            shutil.rmtree(runs / f"pytest-{number}", ignore_errors=True)
        return _numbered(runs, "pytest-", max(numbers, default=-1) + 1)

    def mktemp(self, basename: str, numbered: bool = True) -> Path:
        if "/" in basename or basename in (".", ".."):
            raise ValueError(f"{basename} is not a normalized and relative path")
        if numbered:
            self._counts[basename] = self._counts.get(basename, -1) + 1
            return _numbered(self.getbasetemp(), basename, self._counts[basename])
        (self.getbasetemp() / basename).mkdir()
        return self.getbasetemp() / basename


class LocalPath(os.PathLike):
    """What tmpdir gives: the common methods of pytest's older class of paths."""

    def __init__(self, path: Any) -> None:
        self._path, self.strpath, self.basename = Path(path), str(path), Path(path).name

    def __fspath__(self) -> str:
        return self.strpath

    __str__ = __fspath__

    def __repr__(self) -> str:
        return f"local({self.strpath!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (str, os.PathLike)) and self.strpath == os.fspath(other)

    def __hash__(self) -> int:
        return hash(self.strpath)

    def __getattr__(self, name: str) -> Any:
        if name not in ("exists", "open", "read_text", "write_text"):
            raise AttributeError(f"tmpdir has no '{name}' here; use tmp_path, which is a pathlib.Path")
        return getattr(self._path, name)

    def join(self, *names: Any) -> LocalPath:
        return LocalPath(os.path.normpath("/".join([self.strpath, *map(str, names)])))

    __truediv__ = join

    def mkdir(self, *names: Any) -> LocalPath:
        os.mkdir(self.join(*names))
        return self.join(*names)

    def listdir(self) -> list[LocalPath]:
        return [self.join(name) for name in os.listdir(self)]

    def read(self, mode: str = "r") -> Any:
        with open(self, mode) as file:
            return file.read()

    def write(self, data: Any, mode: str = "w") -> None:
        with open(self, mode) as file:
            file.write(data if "b" in mode else data.decode() if isinstance(data, bytes) else str(data))

    def isfile(self) -> bool:
        return self._path.is_file()

    def isdir(self) -> bool:
        return self._path.is_dir()
