"""Operations on whole files and trees."""

from __future__ import annotations

import os
from fnmatch import fnmatch

__all__ = (
    "Error SameFileError copy copy2 copyfile copyfileobj copymode copystat copytree get_terminal_size "
    "ignore_patterns move rmtree which"
).split()


class Error(OSError):
    pass


class SameFileError(Error):
    pass


def _link_natives() -> None:
    """Never called: it names the functions for which os must have each native module."""
    import _lookup
    import _metadata
    import _tree


def copyfileobj(fsrc: Any, fdst: Any, length: int = 1 << 16) -> None:
    while chunk := fsrc.read(length):
        fdst.write(chunk)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    import _open

    if os.path.exists(src) and os.path.exists(dst) and os.path.samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    if not follow_symlinks and os.path.islink(src):
        os.symlink(os.readlink(src), dst)
        return dst
    with _open.open(src, "rb") as source, _open.open(dst, "wb") as target:
        copyfileobj(source, target)
    return dst


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if follow_symlinks or not os.path.islink(dst):
        os.chmod(dst, os.stat(src).st_mode & 0o1777)


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    if follow_symlinks or not os.path.islink(dst):
        status = os.stat(src)
        os.utime(dst, ns=(status.st_atime_ns, status.st_mtime_ns))
        copymode(src, dst)


def _inside(src: Any, dst: Any) -> Any:
    return os.path.join(dst, os.path.basename(os.fspath(src).rstrip("/"))) if os.path.isdir(dst) else dst


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    target = copyfile(src, _inside(src, dst), follow_symlinks=follow_symlinks)
    copymode(src, target, follow_symlinks=follow_symlinks)
    return target


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    target = copyfile(src, _inside(src, dst), follow_symlinks=follow_symlinks)
    copystat(src, target, follow_symlinks=follow_symlinks)
    return target


def ignore_patterns(*patterns: str) -> Callable:
    return lambda folder, names: {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def copytree(
    src: Any,
    dst: Any,
    symlinks: bool = False,
    ignore: Callable | None = None,
    copy_function: Callable = copy2,
    ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:
    names = os.listdir(src)
    skipped = ignore(os.fspath(src), names) if ignore else ()
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    for name in [name for name in names if name not in skipped]:
        source, target = os.path.join(src, name), os.path.join(dst, name)
        if symlinks and os.path.islink(source):
            os.symlink(os.readlink(source), target)
        elif os.path.isdir(source):
            copytree(source, target, symlinks, ignore, copy_function, ignore_dangling_symlinks, dirs_exist_ok)
        elif os.path.exists(source) or not ignore_dangling_symlinks:
            copy_function(source, target)
    copystat(src, dst)
    return dst


def rmtree(path: Any, ignore_errors: bool = False, onerror: Callable | None = None) -> None:
    def attempt(action: Callable, target: Any) -> Any:
        try:
            return action(target)
        except OSError as failure:
            if not ignore_errors:
                if onerror is None:
                    raise
                onerror(action, target, (type(failure), failure, failure.__traceback__))

    def entries(folder: Any) -> list:
        if os.path.islink(folder):
            raise OSError("Cannot call rmtree on a symbolic link")
        return list(os.scandir(folder))

    found = attempt(entries, path)
    if found is not None:
        for entry in found:
            if entry.is_dir(follow_symlinks=False):
                rmtree(entry.path, ignore_errors, onerror)
            else:
                attempt(os.unlink, entry.path)
        attempt(os.rmdir, path)


def move(src: Any, dst: Any, copy_function: Callable = copy2) -> Any:
    target = _inside(src, dst)
    if target is not dst and os.path.exists(target):
        raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError:
        if os.path.isdir(src) and not os.path.islink(src):
            if (os.path.abspath(target) + "/").startswith(os.path.abspath(src) + "/"):
                raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.") from None
            copytree(src, target, True, None, copy_function)
            rmtree(src)
        else:
            os.symlink(os.readlink(src), target) if os.path.islink(src) else copy_function(src, target)
            os.unlink(src)
    return target


def which(cmd: str, mode: int = os.X_OK, path: str | None = None) -> str | None:
    folders = [""] if "/" in cmd else (path or os.getenv("PATH", "/bin:/usr/bin")).split(":")
    candidates = (os.path.join(folder, cmd) for folder in folders)
    return next((found for found in candidates if os.path.isfile(found) and os.access(found, mode)), None)


def get_terminal_size(fallback: tuple = (80, 24)) -> os.terminal_size:
    given = (os.getenv("COLUMNS", ""), os.getenv("LINES", ""))
    return os.terminal_size(*((text.isdigit() and int(text)) or size for text, size in zip(given, fallback)))
