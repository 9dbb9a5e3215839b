"""The meaning of a file's mode bits."""

from __future__ import annotations

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)
S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK, S_IFREG, S_IFLNK, S_IFSOCK = (kind << 12 for kind in (1, 2, 4, 6, 8, 10, 12))
S_IXOTH, S_IWOTH, S_IROTH, S_IXGRP, S_IWGRP, S_IRGRP, S_IXUSR, S_IWUSR, S_IRUSR, S_ISVTX, S_ISGID, S_ISUID = (
    1 << bit for bit in range(12)
)
S_IRWXO, S_IRWXG, S_IRWXU = 0o7, 0o70, 0o700
S_IEXEC, S_IWRITE, S_IREAD = S_IXUSR, S_IWUSR, S_IRUSR


def S_IMODE(mode: int) -> int:
    return mode % 0o10000


def S_IFMT(mode: int) -> int:
    return mode & 0o170000


def _is(kind: int) -> Callable:
    return lambda mode: S_IFMT(mode) == kind


S_ISFIFO, S_ISCHR, S_ISDIR, S_ISBLK, S_ISREG, S_ISLNK, S_ISSOCK = map(
    _is, (S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK, S_IFREG, S_IFLNK, S_IFSOCK)
)


def filemode(mode: int) -> str:
    text = "?pc?d?b?-?l?s???"[mode >> 12 & 15]
    for shift, special, letters in ((6, S_ISUID, "Ss"), (3, S_ISGID, "Ss"), (0, S_ISVTX, "Tt")):
        bits = mode >> shift
        text += "-r"[bits >> 2 & 1] + "-w"[bits >> 1 & 1] + (letters if mode & special else "-x")[bits & 1]
    return text
