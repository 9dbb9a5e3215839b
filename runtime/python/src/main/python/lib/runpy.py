"""Runs a module or a file that was translated with the program."""

from __future__ import annotations

import _imp
import sys

__all__ = ["run_module", "run_path"]


def _run(spec: Any, name: str, given: dict, alters_sys: bool) -> dict:
    module = type(sys)(name)
    vars(module).update({**given, "__name__": name, "__file__": spec.origin, "__cached__": None})
    before, first = sys.modules.get(name), sys.argv[:1]
    if alters_sys:
        sys.modules[name], sys.argv[:1] = module, [spec.origin]
    try:
        spec.loader.exec_module(module)
    finally:
        if alters_sys:
            sys.modules.pop(name, None)
            sys.argv[:1] = first
            if before is not None:
                sys.modules[name] = before
    return vars(module)


def run_module(
    mod_name: str, init_globals: dict | None = None, run_name: str | None = None, alter_sys: bool = False
) -> dict:
    spec = _imp.spec_to_run(mod_name)
    given = {**(init_globals or {}), "__spec__": spec, "__loader__": spec.loader, "__package__": spec.parent}
    return _run(spec, run_name or spec.name, given, alter_sys)


def run_path(path_name: Any, init_globals: dict | None = None, run_name: str | None = None) -> dict:
    name, path = run_name or "<run_path>", str(path_name)
    if "__main__.py" in _imp.entries(path):
        path += "/__main__.py"
    spec = _imp.ModuleSpec(name, _imp.SourceFileLoader(name, path), origin=path)
    return _run(spec, name, {**(init_globals or {}), "__package__": name.rpartition(".")[0]}, True)
