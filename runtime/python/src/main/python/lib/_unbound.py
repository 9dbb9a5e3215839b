"""For the modules that CPython writes in C."""

from __future__ import annotations


def unbind(names: dict) -> None:
    """Keeps a module's functions from becoming methods in a class, as in `converter = time.gmtime`."""
    for name, value in list(names.items()):
        if type(value) is type(unbind) and name[0] != "_":
            names[name] = staticmethod(value)
