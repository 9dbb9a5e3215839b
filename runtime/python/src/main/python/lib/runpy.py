"""Runs a module that is linked into the program, which it is if any import statement or this call names it."""

from __future__ import annotations

import sys

import _core


def run_module(mod_name: str, *, run_name: str | None = None) -> dict:
    name = run_name or mod_name
    before = sys.modules.get(name)
    try:
        return dict(vars(_core.run_module(mod_name, name)))
    finally:
        sys.modules.pop(name, None)
        if before is not None:
            sys.modules[name] = before
