"""The native modules that enter the kernel for os and os.path, each linked only if a word of the program needs it."""

from __future__ import annotations


def lookup() -> Any:
    # isort: off
    import _lookup  # when: stat lstat listdir scandir walk getcwd readlink access exists lexists isfile isdir
    import _lookup  # when: islink getsize getmtime getatime getctime samefile abspath realpath relpath makedirs
    # isort: on

    return _lookup


def tree() -> Any:
    import _tree  # when: mkdir makedirs rmdir removedirs unlink chdir os.remove os.rename os.replace

    return _tree


def metadata() -> Any:
    import _metadata  # when: chmod utime symlink os.link

    return _metadata


def files() -> Any:
    import _files  # when: os.open os.close os.read os.write lseek fsync fstat fdopen

    return _files
