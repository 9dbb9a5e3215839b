"""Paths as objects."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase
from os.path import _names, _root

__all__ = ("Path PosixPath PurePath PurePosixPath").split()


def _link_natives() -> None:
    """Never called: it names the methods for which os must have each native module."""
    import _lookup
    import _metadata
    import _tree


def _opener() -> Callable:
    import _open

    return _open.open


class PurePath:
    def __new__(cls, *args: Any) -> PurePath:
        self = object.__new__(PurePosixPath if cls is PurePath else PosixPath if cls is Path else cls)
        text = os.path.join("", *args)
        self.root, self._names = _root(text), _names(text)
        self._text = self.root + "/".join(self._names) or "."
        return self

    def _with(self, root: str, names: list[str]) -> PurePath:
        return type(self)(root + "/".join(names))

    def __str__(self) -> str:
        return self._text

    __fspath__ = as_posix = __str__

    def __bytes__(self) -> bytes:
        return os.fsencode(self._text)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._text!r})"

    def __reduce__(self) -> tuple:
        return type(self), (self._text,)

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, PurePath) else NotImplemented

    def __lt__(self, other: PurePath) -> bool:
        return self.parts < other.parts if isinstance(other, PurePath) else NotImplemented

    def __le__(self, other: PurePath) -> bool:
        return self.parts <= other.parts if isinstance(other, PurePath) else NotImplemented

    def __truediv__(self, other: Any) -> PurePath:
        return type(self)(self, other) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, other: Any) -> PurePath:
        return type(self)(other, self) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def joinpath(self, *args: Any) -> PurePath:
        return type(self)(self, *args)

    def is_absolute(self) -> bool:
        return bool(self.root)

    drive = ""
    anchor = property(lambda self: self.root)
    parts = property(lambda self: (self.root, *self._names) if self.root else tuple(self._names))
    name = property(lambda self: self._names[-1] if self._names else "")
    stem = property(lambda self: self.name.removesuffix(self.suffix))
    parent = property(lambda self: self._with(self.root, self._names[:-1]))
    parents = property(
        lambda self: tuple(self._with(self.root, self._names[:kept]) for kept in reversed(range(len(self._names))))
    )

    @property
    def suffix(self) -> str:
        stem, _, extension = self.name.rpartition(".")
        return "." + extension if stem and extension else ""

    @property
    def suffixes(self) -> list[str]:
        return (
            [] if self.name.endswith(".") else ["." + extension for extension in self.name.lstrip(".").split(".")[1:]]
        )

    def with_name(self, name: str) -> PurePath:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        if name in ("", ".") or "/" in name:
            raise ValueError(f"Invalid name {name!r}")
        return self.parent / name

    def with_stem(self, stem: str) -> PurePath:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> PurePath:
        if suffix and (suffix[0] != "." or suffix == "." or "/" in suffix):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_relative_to(self, *other: Any) -> bool:
        base = PurePath(*other)
        return base.root == self.root and self._names[: len(base._names)] == base._names

    def relative_to(self, *other: Any, walk_up: bool = False) -> PurePath:
        base = PurePath(*other)
        for steps, ancestor in enumerate((base, *base.parents) if walk_up else (base,)):
            if self.is_relative_to(ancestor):
                return self._with("", [".."] * steps + self._names[len(ancestor._names) :])
        raise ValueError(
            f"{self._text!r} is not in the subpath of {base._text!r} OR one path is relative and the other is absolute."
        )

    def match(self, path_pattern: str) -> bool:
        pattern = PurePath(path_pattern)
        if not pattern.parts:
            raise ValueError("empty pattern")
        tail = self.parts if pattern.root else self.parts[-len(pattern.parts) :]
        return len(tail) == len(pattern.parts) and all(map(fnmatchcase, tail, pattern.parts))

    def as_uri(self) -> str:
        if not self.root:
            raise ValueError("relative path can't be expressed as a file URI")
        return "file://" + "".join(
            chr(byte) if byte < 128 and (chr(byte).isalnum() or byte in b"/_.-~") else f"%{byte:02X}"
            for byte in bytes(self)
        )


class PurePosixPath(PurePath):
    pass


class Path(PurePath):
    @classmethod
    def cwd(cls) -> Path:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Path:
        return cls("~").expanduser()

    def expanduser(self) -> Path:
        return type(self)(os.path.expanduser(self))

    def absolute(self) -> Path:
        return self.cwd() / self

    def resolve(self, strict: bool = False) -> Path:
        return type(self)(os.path.realpath(self, strict=strict))

    def exists(self) -> bool:
        return os.path.exists(self._text)

    def is_file(self) -> bool:
        return os.path.isfile(self._text)

    def is_dir(self) -> bool:
        return os.path.isdir(self._text)

    def is_symlink(self) -> bool:
        return os.path.islink(self._text)

    def is_fifo(self) -> bool:
        return os.path._kind(self._text, True) == 1

    def samefile(self, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> os.stat_result:
        return os.lstat(self)

    def readlink(self) -> Path:
        return type(self)(os.readlink(self))

    def iterdir(self) -> Iterator[Path]:
        return (self / name for name in os.listdir(self))

    def chmod(self, mode: int) -> None:
        os.chmod(self, mode)

    def rmdir(self) -> None:
        os.rmdir(self)

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def hardlink_to(self, target: Any) -> None:
        os.link(target, self)

    def walk(
        self, top_down: bool = True, on_error: Callable | None = None, follow_symlinks: bool = False
    ) -> Iterator[tuple]:
        return (
            (type(self)(top), folders, others)
            for top, folders, others in os.walk(self, top_down, on_error, follow_symlinks)
        )

    def _select(self, parts: list[str]) -> Iterator[Path]:
        if not parts:
            yield self
        elif parts[0] == "**":
            for folder, _, _ in self.walk():
                yield from folder._select(parts[1:])
        elif self.is_dir():
            for child in [self / parts[0]] if parts[0] in ("", "..") else self.iterdir():
                if parts[0] in ("", "..") or fnmatchcase(child.name, parts[0]):
                    yield from child._select(parts[1:])

    def glob(self, pattern: str) -> Iterator[Path]:
        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        if pattern.startswith("/"):
            raise NotImplementedError("Non-relative patterns are unsupported")
        yield from dict.fromkeys(self._select(_names(pattern) + [""] * pattern.endswith("/")))

    def rglob(self, pattern: str) -> Iterator[Path]:
        return self.glob("**/" + pattern)

    def open(
        self,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
    ) -> Any:
        return _opener()(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        with self.open("r", -1, encoding, errors) as file:
            return file.read()

    def write_bytes(self, data: bytes) -> int:
        data = b"" + data  # a wrong type must fail before the file is emptied
        with self.open("wb") as file:
            return file.write(data)

    def write_text(
        self, data: str, encoding: str | None = None, errors: str | None = None, newline: str | None = None
    ) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        try:
            os.close(os.open(self, os.O_CREAT | os.O_WRONLY | os.O_EXCL, mode))
        except FileExistsError:
            if not exist_ok:
                raise
            os.utime(self)

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if not (exist_ok and self.is_dir()):
            (os.makedirs if parents else os.mkdir)(self, mode)

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            os.unlink(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rename(self, target: Any) -> Path:
        os.rename(self, target)
        return type(self)(target)

    replace = rename


class PosixPath(Path, PurePosixPath):
    pass
