"""Temporary files and folders."""

from __future__ import annotations

import os
from shutil import rmtree

import _entropy
import _open
import _process

__all__ = (
    "NamedTemporaryFile SpooledTemporaryFile TemporaryDirectory TemporaryFile gettempdir gettempprefix mkdtemp "
    "mkstemp mktemp tempdir"
).split()

tempdir = None
_LETTERS = "abcdefghijklmnopqrstuvwxyz012345"
_leftovers = set()


def gettempprefix() -> str:
    return "tmp"


def gettempdir() -> str:
    candidates = (tempdir, os.getenv("TMPDIR"), os.getenv("TEMP"), os.getenv("TMP"), "/tmp", ".")
    return os.path.abspath(next(folder for folder in candidates if folder and os.path.isdir(folder)))


def mktemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    middle = "".join(_LETTERS[byte % 32] for byte in _entropy.read(8))
    return os.path.join(
        gettempdir() if dir is None else dir, ("tmp" if prefix is None else prefix) + middle + (suffix or "")
    )


def _create(make: Callable, suffix: str | None, prefix: str | None, folder: Any) -> tuple[Any, str]:
    while True:
        name = mktemp(suffix, prefix, folder)
        try:
            return make(name), name
        except FileExistsError:
            continue


def mkstemp(
    suffix: str | None = None, prefix: str | None = None, dir: Any = None, text: bool = False
) -> tuple[int, str]:
    fd, name = _create(lambda name: os.open(name, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), suffix, prefix, dir)
    return fd, os.path.abspath(name)


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    return _create(lambda name: os.mkdir(name, 0o700), suffix, prefix, dir)[1]


def _discard(name: str) -> None:
    if name in _leftovers:
        _leftovers.remove(name)
        if os.path.isdir(name):
            rmtree(name)
        elif os.path.lexists(name):
            os.unlink(name)


_process.at_exit(lambda: [_discard(name) for name in list(_leftovers)])


class TemporaryDirectory:
    def __init__(
        self, suffix: str | None = None, prefix: str | None = None, dir: Any = None, ignore_cleanup_errors: bool = False
    ) -> None:
        self.name, self._quiet = mkdtemp(suffix, prefix, dir), ignore_cleanup_errors
        self._place = os.path.abspath(self.name)
        _leftovers.add(self._place)

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *details: Any) -> None:
        self.cleanup()

    def __repr__(self) -> str:
        return f"<TemporaryDirectory {self.name!r}>"

    def cleanup(self) -> None:
        try:
            _discard(self._place)
        except OSError:
            if not self._quiet:
                raise


class NamedTemporaryFile:
    def __init__(
        self,
        mode: str = "w+b",
        buffering: int = -1,
        encoding: str | None = None,
        newline: str | None = None,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: Any = None,
        delete: bool = True,
        *,
        errors: str | None = None,
    ) -> None:
        fd, self.name = mkstemp(suffix, prefix, dir)
        if delete:
            _leftovers.add(self.name)
        self.file = _open.open(fd, mode, buffering, encoding, errors, newline)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)

    def __iter__(self) -> Iterator:
        return iter(self.file)

    def __enter__(self) -> NamedTemporaryFile:
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def close(self) -> None:
        self.file.close()
        _discard(self.name)


def TemporaryFile(*args: Any, **kwargs: Any) -> Any:
    named = NamedTemporaryFile(*args, **kwargs)
    _discard(named.name)
    return named.file


def SpooledTemporaryFile(max_size: int = 0, *args: Any, **kwargs: Any) -> Any:
    return TemporaryFile(*args, **kwargs)
