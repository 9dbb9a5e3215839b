"""Runs a module that is linked into the program, which it is if any import statement or this call names it."""

import _core
import sys


def run_module(mod_name, *, run_name=None):
    name = run_name or mod_name
    before = sys.modules.get(name)
    try:
        return dict(vars(_core.run_module(mod_name, name)))
    finally:
        sys.modules.pop(name, None)
        if before is not None:
            sys.modules[name] = before
