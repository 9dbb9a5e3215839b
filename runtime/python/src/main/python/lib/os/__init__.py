"""The operating system, as far as a guest has one."""

from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from collections import namedtuple
from collections.abc import MutableMapping
from os import path
from os.path import altsep, curdir, devnull, extsep, fspath, pardir, pathsep, sep

import _process
import _rights
from _process import O_DIRECTORY, O_NOFOLLOW, getgid, getpid, getppid, getuid, strerror

name = "posix"
linesep = "\n"
error = OSError
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND, O_CLOEXEC = (
    0,
    1,
    2,
    0o100,
    0o200,
    0o1000,
    0o2000,
    0o2000000,
)
EX_OK, EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_SOFTWARE, EX_IOERR = 0, 64, 65, 66, 70, 74
geteuid, getegid = getuid, getgid
terminal_size = namedtuple("terminal_size", "columns lines", module="os")


class PathLike(ABC):
    @abstractmethod
    def __fspath__(self) -> str:
        raise NotImplementedError

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return (cls is PathLike and hasattr(other, "__fspath__")) or NotImplemented

    def __class_getitem__(cls, item: Any) -> Any:
        return type(list[int])(cls, item)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"str expected, not {type(value).__name__}")
    return value


class _Environ(MutableMapping):
    def __init__(self) -> None:
        self._values = _process.environment()

    def __getitem__(self, key: str) -> str:
        return self._values[_text(key)]

    def __setitem__(self, key: str, value: str) -> None:
        self._values[_text(key)] = _text(value)

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._values))

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return f"environ({self._values!r})"

    def __or__(self, other: dict) -> dict:
        return self._values | other

    def copy(self) -> dict:
        return dict(self._values)


environ = _Environ()


def getenv(key: str, default: Any = None) -> Any:
    return environ.get(key, default)


def cpu_count() -> int:
    return 1


def isatty(fd: int) -> bool:
    return False


def get_terminal_size(fd: int = 1) -> tuple:
    raise OSError(25, strerror(25))


def fsencode(filename: Any) -> bytes:
    given = fspath(filename)
    return given.encode("utf-8", "surrogateescape") if isinstance(given, str) else given


def fsdecode(filename: Any) -> str:
    given = fspath(filename)
    return given if isinstance(given, str) else given.decode("utf-8", "surrogateescape")


def urandom(size: int) -> bytes:
    import _entropy

    return _entropy.read(size)


class stat_result(
    namedtuple("stat_result", "st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime")
):
    def __new__(cls, fields: tuple) -> stat_result:
        """Takes times in nanoseconds. The tuple has them in whole seconds, and the attributes as floats."""
        self = tuple.__new__(cls, (*fields[:7], *(time // 10**9 for time in fields[7:])))
        self.st_atime_ns, self.st_mtime_ns, self.st_ctime_ns = fields[7:]
        return self

    st_atime = property(lambda self: self.st_atime_ns / 10**9)
    st_mtime = property(lambda self: self.st_mtime_ns / 10**9)
    st_ctime = property(lambda self: self.st_ctime_ns / 10**9)


def stat(path: Any, *, follow_symlinks: bool = True) -> stat_result:
    return stat_result(_rights.lookup().status(path, follow_symlinks))


def lstat(path: Any) -> stat_result:
    return stat(path, follow_symlinks=False)


def getcwd() -> str:
    return _rights.lookup().working_folder()


def readlink(path: Any) -> str:
    return _rights.lookup().link_target(path)


def listdir(path: Any = ".") -> list:
    names = _rights.lookup().list(path)
    return [fsencode(entry) for entry in names] if isinstance(path, bytes) else names


def access(path: Any, mode: int) -> bool:
    """Judges by the mode bits."""
    try:
        status = stat(path)
    except OSError:
        return False
    shift = 6 if status.st_uid == getuid() else 3 if status.st_gid == getgid() else 0
    return status.st_mode >> shift & mode == mode


class DirEntry:
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, path.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    def is_symlink(self) -> bool:
        return path.islink(self.path)

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return path.isdir(self.path) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return path.isfile(self.path) and (follow_symlinks or not self.is_symlink())

    def stat(self, *, follow_symlinks: bool = True) -> stat_result:
        return stat(self.path, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return lstat(self.path).st_ino


class _Scan:
    def __init__(self, entries: list) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> _Scan:
        return self

    def __next__(self) -> DirEntry:
        return next(self._entries)

    def close(self, *details: Any) -> None:
        self._entries = iter(())

    __enter__, __exit__ = __iter__, close


def scandir(path: Any = ".") -> _Scan:
    return _Scan([DirEntry(fspath(path), entry) for entry in listdir(path)])


def walk(top: Any, topdown: bool = True, onerror: Callable | None = None, followlinks: bool = False) -> Iterator[tuple]:
    top, folders, others = fspath(top), [], []
    try:
        for entry in scandir(top):
            (folders if entry.is_dir() else others).append(entry.name)
    except OSError as failure:
        if onerror is not None:
            onerror(failure)
        return
    if topdown:
        yield top, folders, others
    for folder in folders:
        if followlinks or not path.islink(path.join(top, folder)):
            yield from walk(path.join(top, folder), topdown, onerror, followlinks)
    if not topdown:
        yield top, folders, others


def mkdir(path: Any, mode: int = 0o777) -> None:
    _rights.tree().mkdir(path, mode)


def rmdir(path: Any) -> None:
    _rights.tree().rmdir(path)


def unlink(path: Any) -> None:
    _rights.tree().unlink(path)


def chdir(path: Any) -> None:
    _rights.tree().chdir(path)


def rename(src: Any, dst: Any) -> None:
    _rights.tree().rename(src, dst)


remove, replace = unlink, rename


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent = path.dirname(fspath(name).rstrip("/"))
    if parent and not path.exists(parent):
        makedirs(parent, exist_ok=True)
    if not (exist_ok and path.isdir(name)):
        mkdir(name, mode)


def removedirs(name: Any) -> None:
    rmdir(name)
    try:
        removedirs(path.dirname(fspath(name).rstrip("/")))
    except OSError:
        pass


def chmod(path: Any, mode: int) -> None:
    _rights.metadata().chmod(path, mode)


def link(src: Any, dst: Any) -> None:
    _rights.metadata().link(src, dst)


def symlink(src: Any, dst: Any, target_is_directory: bool = False) -> None:
    _rights.metadata().symlink(src, dst)


def utime(path: Any, times: tuple | None = None, *, ns: tuple = ()) -> None:
    _rights.metadata().set_times(path, *(ns or [int(time) * 10**9 + int(time % 1 * 1e9) for time in times or ()]))


def open(path: Any, flags: int, mode: int = 0o777) -> int:
    return _rights.files().open(path, flags, mode)


def close(fd: int) -> None:
    _rights.files().close(fd)


def read(fd: int, length: int) -> bytes:
    return _rights.files().read(fd, length)


def write(fd: int, data: bytes) -> int:
    return _rights.files().write(fd, data)


def lseek(fd: int, position: int, whence: int) -> int:
    return _rights.files().seek(fd, position, whence)


def fsync(fd: Any) -> None:
    _rights.files().sync(fd if isinstance(fd, int) else fd.fileno())


def fstat(fd: int) -> stat_result:
    return stat_result(_rights.files().status(fd))


def fdopen(fd: int, *args: Any, **kwargs: Any) -> Any:
    import _open

    return _open.open(fd, *args, **kwargs)
