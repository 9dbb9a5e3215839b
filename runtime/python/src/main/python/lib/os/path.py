"""Path names."""

from __future__ import annotations

import sys

import _rights

sep, altsep, extsep, pathsep, curdir, pardir, devnull = "/", None, ".", ":", ".", "..", "/dev/null"
_FOLDER, _FILE, _LINK = 4, 8, 10
_MAX_LINKS = 40  # as in Linux


def fspath(path: Any) -> str | bytes:
    if isinstance(path, (str, bytes)):
        return path
    if not hasattr(type(path), "__fspath__"):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(path).__name__}")
    return path.__fspath__()


def _like(path: str | bytes, text: str) -> str | bytes:
    return text if isinstance(path, str) else text.encode()


def isabs(s: Any) -> bool:
    return fspath(s)[:1] in ("/", b"/")


def normcase(s: Any) -> str:
    return fspath(s)


def splitdrive(p: Any) -> tuple:
    return fspath(p)[:0], fspath(p)


def basename(p: Any) -> str:
    return split(p)[1]


def dirname(p: Any) -> str:
    return split(p)[0]


def join(a: Any, *p: Any) -> str:
    joined = fspath(a)
    slash = _like(joined, "/")
    for part in map(fspath, p):
        joined = part if isabs(part) else joined + part if joined[-1:] in slash else joined + slash + part
    return joined


def split(p: Any) -> tuple[str, str]:
    p = fspath(p)
    head, slash, tail = p.rpartition(_like(p, "/"))
    return head.rstrip(slash) or head + slash, tail


def splitext(p: Any) -> tuple[str, str]:
    p = fspath(p)
    _, dot, extension = basename(p).lstrip(_like(p, ".")).rpartition(_like(p, "."))
    cut = len(p) - len(dot + extension) if dot else len(p)
    return p[:cut], p[cut:]


def _root(path: str) -> str:
    """POSIX leaves the meaning of exactly two slashes open, so they are kept."""
    slashes = len(path) - len(path.lstrip("/"))
    return "//" if slashes == 2 else "/" * min(slashes, 1)


def _names(path: str) -> list[str]:
    return [name for name in path.split("/") if name not in ("", ".")]


def normpath(path: Any) -> str:
    path = fspath(path)
    if isinstance(path, bytes):
        return normpath(path.decode("latin-1")).encode("latin-1")
    root, kept = _root(path), []
    for name in _names(path):
        if name == ".." and kept and kept[-1] != "..":
            kept.pop()
        elif name != ".." or not root:
            kept.append(name)
    return root + "/".join(kept) or "."


def _anchored(path: Any) -> str:
    return fspath(path) if isabs(path) else join(_rights.lookup().working_folder(), path)


def abspath(path: Any) -> str:
    return normpath(_anchored(path))


def realpath(filename: Any, *, strict: bool = False) -> str:
    resolved, pending, followed = "/", _names(_anchored(filename)), 0
    while pending:
        candidate = normpath(join(resolved, pending.pop(0)))
        if strict:
            _rights.lookup().status(candidate, True)
        if followed < _MAX_LINKS and islink(candidate):
            followed += 1
            target = _rights.lookup().link_target(candidate)
            pending[:0] = _names(target)
            candidate = "/" if isabs(target) else resolved
        resolved = candidate
    return resolved


def commonprefix(m: Iterable) -> Any:
    items = [item if isinstance(item, (list, tuple)) else fspath(item) for item in m]
    length = next((place for place, column in enumerate(zip(*items)) if len(set(column)) > 1), None)
    return min(items, key=len)[:length] if items else ""


def commonpath(paths: Iterable) -> str:
    paths = [fspath(path) for path in paths]
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    if len(set(map(isabs, paths))) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    return "/" * isabs(paths[0]) + "/".join(commonprefix(map(_names, paths)))


def relpath(path: Any, start: Any = None) -> str:
    if not path:
        raise ValueError("no path specified")
    target, origin = _names(abspath(path)), _names(abspath(start or "."))
    shared = len(commonprefix([target, origin]))
    return "/".join([".."] * (len(origin) - shared) + target[shared:]) or "."


def expanduser(path: Any) -> str:
    path, home = fspath(path), sys.modules["os"].environ.get("HOME")
    if home is None or path.partition("/")[0] != "~":
        return path
    return home.rstrip("/") + path[1:] or "/"


def expandvars(path: Any) -> str:
    import re

    known = sys.modules["os"].environ
    return re.sub(r"(?a)\$(?:(\w+)|\{([^}]*)\})", lambda found: known.get(found[1] or found[2], found[0]), fspath(path))


def _kind(path: Any, follow: bool) -> int | None:
    try:
        return _rights.lookup().status(path, follow)[0] >> 12
    except (OSError, ValueError):
        return None


def exists(path: Any) -> bool:
    return _kind(path, True) is not None


def lexists(path: Any) -> bool:
    return _kind(path, False) is not None


def isfile(path: Any) -> bool:
    return _kind(path, True) == _FILE


def isdir(s: Any) -> bool:
    return _kind(s, True) == _FOLDER


def islink(path: Any) -> bool:
    return _kind(path, False) == _LINK


def _status(path: Any) -> tuple:
    return _rights.lookup().status(path, True)


def getsize(filename: Any) -> int:
    return _status(filename)[6]


def getatime(filename: Any) -> float:
    return _status(filename)[7] / 10**9


def getmtime(filename: Any) -> float:
    return _status(filename)[8] / 10**9


def getctime(filename: Any) -> float:
    return _status(filename)[9] / 10**9


def samefile(f1: Any, f2: Any) -> bool:
    return _status(f1)[1:3] == _status(f2)[1:3]
