"""On CPython, lists the library's modules with their names. In a guest, reads that list and prints what is absent."""

import importlib
import pkgutil
import sys
import warnings

NOT_MODULES = {"antigravity", "this", "idlelib", "turtledemo", "pydoc_data", "sre_compile", "sre_constants", "sre_parse"}
PACKAGES = "collections concurrent dbm email html http importlib json logging unittest urllib wsgiref xml xmlrpc".split()


def describe(module):
    try:
        found = importlib.import_module(module)
    except ImportError:
        return
    names = getattr(found, "__all__", None) or [n for n in dir(found) if type(getattr(found, n)) is not type(sys)]
    many = module in ("os", "posix", "stat", "time", "signal", "socket", "locale", "opcode", "errno", "gc")
    print(module, *sorted({n for n in names if n[0] != "_" and hasattr(found, n) and not (many and n[0].isupper())}))
    for inner in pkgutil.iter_modules(getattr(found, "__path__", [])):
        if module.split(".")[0] in PACKAGES and inner.name[0] != "_":
            describe(f"{module}.{inner.name}")


def has(module, name):
    try:
        return hasattr(module, name)
    except ImportError:
        return False


def probe():
    missing, rows = [], []
    for module, *names in map(str.split, sys.stdin):
        try:
            found = importlib.import_module(module)
        except ImportError:
            missing.append(f"`{module}`")
        else:
            if absent := [name for name in names if not has(found, name)]:
                rows.append(f"| `{module}` | {' '.join(absent)} |")
    print(*missing)
    print(*rows, sep="\n")


warnings.simplefilter("ignore")
if sys.implementation.name == "cpython":
    for name in sorted(sys.stdlib_module_names - NOT_MODULES):
        if name[0] != "_":
            describe(name)
else:
    probe()
