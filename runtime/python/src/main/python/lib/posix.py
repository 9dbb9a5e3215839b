"""The operating system, as far as a guest has one. Each function imports its own right."""

from __future__ import annotations

import sys

import _process
import _unbound
from _process import O_DIRECTORY, O_NOFOLLOW, _exit, getgid, getpid, getppid, getuid, strerror
from _records import Record

error = OSError
F_OK, X_OK, W_OK, R_OK = 0, 1, 2, 4
O_RDONLY, O_WRONLY, O_RDWR, O_ACCMODE = range(4)
O_CREAT, O_EXCL, O_NOCTTY, O_TRUNC, O_APPEND, O_NONBLOCK = 0o100, 0o200, 0o400, 0o1000, 0o2000, 0o4000
O_CLOEXEC, O_SYNC = 0o2000000, 0o4010000
EX_OK = 0
EX_USAGE, EX_DATAERR, EX_NOINPUT, EX_NOUSER, EX_NOHOST, EX_UNAVAILABLE, EX_SOFTWARE, EX_OSERR = range(64, 72)
EX_OSFILE, EX_CANTCREAT, EX_IOERR, EX_TEMPFAIL, EX_PROTOCOL, EX_NOPERM, EX_CONFIG = range(72, 79)
environ = _process.environment()
geteuid, getegid = getuid, getgid
_FOLDER, _FILE, _LINK = 4, 8, 10


class terminal_size(Record, items="columns lines"):
    __module__ = "os"


class uname_result(Record, items="sysname nodename release version machine"):
    pass


class times_result(Record, items="user system children_user children_system elapsed"):
    pass


class stat_result(
    Record,
    items="st_mode st_ino st_dev st_nlink st_uid st_gid st_size st_atime st_mtime st_ctime",
    extras="st_atime st_mtime st_ctime st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev",
):
    __module__ = "os"

    def __init__(self, sequence: Iterable, dict: dict | None = None) -> None:
        if self.st_mtime is None:
            self.st_atime, self.st_mtime, self.st_ctime = self[7:]


def _status(fields: tuple) -> stat_result:
    times = fields[7:10]
    return stat_result(
        (*fields[:7], *[t // 10**9 for t in times], *[t // 10**9 + t % 10**9 * 1e-9 for t in times], *fields[7:])
    )


def _no_folders(*descriptors: int | None) -> None:
    if any(descriptor is not None for descriptor in descriptors):
        raise NotImplementedError("dir_fd unavailable on this platform")


def _follows(follow_symlinks: bool) -> None:
    if not follow_symlinks:
        raise NotImplementedError("follow_symlinks unavailable on this platform")


def _like(path: Any, name: str) -> str | bytes:
    return name.encode("utf-8", "surrogateescape") if isinstance(fspath(path), bytes) else name


def fspath(path: Any) -> str | bytes:
    if isinstance(path, (str, bytes)):
        return path
    if getattr(type(path), "__fspath__", None) is None:
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    name = path.__fspath__()
    if not isinstance(name, (str, bytes)):
        raise TypeError(
            f"expected {type(path).__name__}.__fspath__() to return str or bytes, not {type(name).__name__}"
        )
    return name


def putenv(name: bytes, value: bytes = b"", /) -> None:
    """Only a new process would see the variable, so it is checked and no more."""
    name, value = (part.encode() if isinstance(part, str) else part for part in (name, value))
    if b"\0" in name + value:
        raise ValueError("embedded null byte")
    if b"=" in name:
        raise ValueError("illegal environment variable name")


unsetenv = putenv


def cpu_count() -> int:
    return 1


def sched_getaffinity(pid: int, /) -> set[int]:
    return {0}


def sched_yield() -> None:
    """Threads take turns by themselves."""


def times() -> times_result:
    """All of the guest's time counts as the user's."""
    import time

    return times_result((round(time.process_time(), 2), 0.0, 0.0, 0.0, round(time.monotonic(), 2)))


def getresuid() -> tuple[int, int, int]:
    return (getuid(),) * 3


def getresgid() -> tuple[int, int, int]:
    return (getgid(),) * 3


def uname() -> uname_result:
    """A guest is not told which kernel it runs on."""
    return uname_result(("Linux", "localhost", "", "", _process.machine))


def isatty(fd: int, /) -> bool:
    return False


def device_encoding(fd: int) -> None:
    return None


def get_terminal_size(fd: int = 1, /) -> terminal_size:
    raise OSError(25, strerror(25))


def ctermid() -> str:
    return "/dev/tty"


def ttyname(fd: int, /) -> str:
    raise OSError(25, strerror(25))


tcgetpgrp = ttyname


def waitpid(pid: int, options: int, /) -> tuple[int, int]:
    raise ChildProcessError(10, strerror(10))


def wait() -> tuple[int, int]:
    return waitpid(-1, 0)


def _refuse(*args: Any, **kwargs: Any) -> None:
    raise PermissionError(1, "a guest cannot start or signal a process")


system = execv = execve = kill = _refuse


def chown(path: Any, uid: int, gid: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    if uid not in (-1, getuid()) or gid not in (-1, getgid()):
        raise PermissionError(1, strerror(1), fspath(path))


def urandom(size: int, /) -> bytes:
    import _entropy

    return _entropy.read(size)


def getrandom(size: int, flags: int = 0) -> bytes:
    return urandom(size)


def major(device: int, /) -> int:
    return device >> 8 & 0xFFF | device >> 32 & 0xFFFFF000


def minor(device: int, /) -> int:
    return device & 0xFF | device >> 12 & 0xFFFFFF00


def makedev(major: int, minor: int, /) -> int:
    return (major & 0xFFF) << 8 | (major & 0xFFFFF000) << 32 | minor & 0xFF | (minor & 0xFFFFFF00) << 12


def waitstatus_to_exitcode(status: int) -> int:
    if status & 0x7F == 0x7F:
        raise ValueError(f"process stopped by delivery of signal {status >> 8 & 0xFF}")
    return -(status & 0x7F) or status >> 8 & 0xFF


def abort() -> None:
    _exit(128 + 6)


def stat(path: Any, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> stat_result:
    import _lookup
    import _zone_files

    _no_folders(dir_fd)
    if isinstance(path, int):
        # An import would grant files to all who look at paths. Whoever has opened a file has the module.
        if "_files" not in sys.modules:
            raise NotImplementedError("the program has opened no file; call os.fstat")
        return _status(sys.modules["_files"].status(path))
    if (zone := _zone_files.content(path)) is not None:
        return _status((0o100444, 0, 0, 1, 0, 0, len(zone), 0, 0, 0, 4096, 0, 0))
    return _status(_lookup.status(path, follow_symlinks))


def lstat(path: Any, *, dir_fd: int | None = None) -> stat_result:
    fspath(path)
    return stat(path, dir_fd=dir_fd, follow_symlinks=False)


def getcwd() -> str:
    import _lookup

    return _lookup.working_folder()


def getcwdb() -> bytes:
    return _like(b"", getcwd())


def readlink(path: Any, *, dir_fd: int | None = None) -> str | bytes:
    import _lookup

    _no_folders(dir_fd)
    return _like(path, _lookup.link_target(path))


def listdir(path: Any = None) -> list:
    import _lookup

    path = "." if path is None else fspath(path)
    return [_like(path, name) for name in _lookup.list(path)]


def access(path: Any, mode: int, *, effective_ids: bool = False, follow_symlinks: bool = True) -> bool:
    """A guest has no capabilities, so the mode bits decide."""
    try:
        status = stat(path, follow_symlinks=follow_symlinks)
    except OSError:
        return False
    shift = 6 if status.st_uid == getuid() else 3 if status.st_gid == getgid() else 0
    return status.st_mode >> shift & mode == mode


class DirEntry:
    def __init__(self, folder: str | bytes, name: str | bytes) -> None:
        slash = _like(folder, "/")
        self.name, self.path = name, folder.removesuffix(slash) + slash + name

    def __fspath__(self) -> str | bytes:
        return self.path

    def __repr__(self) -> str:
        return f"<DirEntry {self.name!r}>"

    __class_getitem__ = classmethod(type(list[int]))

    def _kind(self, follows: bool) -> int | None:
        import _lookup

        try:
            return _lookup.status(self.path, follows)[0] >> 12
        except FileNotFoundError:
            return None

    def is_symlink(self) -> bool:
        return self._kind(False) == _LINK

    def is_junction(self) -> bool:
        return False

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == _FOLDER

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return self._kind(follow_symlinks) == _FILE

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


def scandir(path: Any = None) -> _Scan:
    folder = "." if path is None else fspath(path)
    return _Scan([DirEntry(folder, name) for name in listdir(folder)])


def _tree(*descriptors: int | None) -> Any:
    import _tree

    _no_folders(*descriptors)
    return _tree


def mkdir(path: Any, mode: int = 0o777, *, dir_fd: int | None = None) -> None:
    _tree(dir_fd).mkdir(path, mode)


def rmdir(path: Any, *, dir_fd: int | None = None) -> None:
    _tree(dir_fd).rmdir(path)


def unlink(path: Any, *, dir_fd: int | None = None) -> None:
    _tree(dir_fd).unlink(path)


def chdir(path: Any) -> None:
    _tree().chdir(path)


def rename(src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None) -> None:
    _tree(src_dir_fd, dst_dir_fd).rename(src, dst)


remove, replace = unlink, rename


def _metadata(*descriptors: int | None) -> Any:
    import _metadata

    _no_folders(*descriptors)
    return _metadata


def chmod(path: Any, mode: int, *, dir_fd: int | None = None, follow_symlinks: bool = True) -> None:
    _follows(follow_symlinks)
    _metadata(dir_fd).chmod(path, mode)


def link(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    _metadata().link(src, dst)


def symlink(src: Any, dst: Any, target_is_directory: bool = False, *, dir_fd: int | None = None) -> None:
    _metadata(dir_fd).symlink(src, dst)


def utime(
    path: Any, times: tuple | None = None, *, ns: tuple = (), dir_fd: int | None = None, follow_symlinks: bool = True
) -> None:
    _follows(follow_symlinks)
    if times is not None and ns:
        raise ValueError("utime: you may specify either 'times' or 'ns' but not both")
    _metadata(dir_fd).set_times(path, *(ns or [int(time // 1) * 10**9 + int(time % 1 * 1e9) for time in times or ()]))


def umask(mask: int, /) -> int:
    import _umask

    return _umask.swap(mask)


def _files() -> Any:
    import _files

    return _files


def open(path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
    _no_folders(dir_fd)
    return _files().open(path, flags, mode)


def close(fd: int) -> None:
    _files().close(fd)


def read(fd: int, length: int, /) -> bytes:
    return _files().read(fd, length)


def write(fd: int, data: bytes, /) -> int:
    return _files().write(fd, data)


def lseek(fd: int, position: int, whence: int, /) -> int:
    return _files().seek(fd, position, whence)


def _at(fd: int, offset: int, transfer: Callable, argument: Any) -> Any:
    position = lseek(fd, 0, 1)
    lseek(fd, offset, 0)
    try:
        return transfer(fd, argument)
    finally:
        lseek(fd, position, 0)


def pread(fd: int, length: int, offset: int, /) -> bytes:
    return _at(fd, offset, read, length)


def pwrite(fd: int, data: bytes, offset: int, /) -> int:
    return _at(fd, offset, write, data)


def readv(fd: int, buffers: Sequence, /) -> int:
    total = 0
    for buffer in buffers:
        total += _files().read_into(fd, buffer)
    return total


def writev(fd: int, buffers: Sequence, /) -> int:
    return write(fd, b"".join(buffers))


def preadv(fd: int, buffers: Sequence, offset: int, /) -> int:
    return _at(fd, offset, readv, buffers)


def pwritev(fd: int, buffers: Sequence, offset: int, /) -> int:
    return _at(fd, offset, writev, buffers)


def closerange(fd_low: int, fd_high: int, /) -> None:
    _files().close_range(fd_low, fd_high)


def fsync(fd: Any) -> None:
    _files().sync(fd if isinstance(fd, int) else fd.fileno())


fdatasync = fsync


def fstat(fd: int) -> stat_result:
    return _status(_files().status(fd))


def ftruncate(fd: int, length: int, /) -> None:
    _files().truncate(fd, length)


def truncate(path: Any, length: int) -> None:
    if isinstance(path, int):
        return ftruncate(path, length)
    fd = open(path, O_WRONLY)
    try:
        ftruncate(fd, length)
    finally:
        close(fd)


__all__ = [name for name in dir() if name[0] != "_" and name not in ("Record", "annotations", "sys")]

_unbound.unbind(globals())
