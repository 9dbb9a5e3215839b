"""The native modules that enter the kernel for os and os.path, each linked only if a word of the program needs it."""

from __future__ import annotations


def lookup() -> Any:
    import _lookup

    return _lookup


def tree() -> Any:
    import _tree

    return _tree


def metadata() -> Any:
    import _metadata

    return _metadata


def files() -> Any:
    import _files

    return _files
