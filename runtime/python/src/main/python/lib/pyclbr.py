"""The classes and functions of a module that is linked, or whose file the guest can read."""

from __future__ import annotations

import _imp
import ast
import sys

__all__ = ["Class", "Function", "readmodule", "readmodule_ex"]

_modules = {}


class _Object:
    def __init__(self, module: str, name: str, file: str, lineno: int, end_lineno: int | None, parent: Any) -> None:
        self.module, self.name, self.file, self.lineno, self.end_lineno = module, name, file, lineno, end_lineno
        self.parent, self.children = parent, {}
        if parent is not None:
            parent.children[name] = self


class Function(_Object):
    def __init__(
        self,
        module: str,
        name: str,
        file: str,
        lineno: int,
        parent: Any = None,
        is_async: bool = False,
        *,
        end_lineno: int | None = None,
    ) -> None:
        super().__init__(module, name, file, lineno, end_lineno, parent)
        self.is_async = is_async
        if isinstance(parent, Class):
            parent.methods[name] = lineno


class Class(_Object):
    def __init__(
        self,
        module: str,
        name: str,
        super_: list | None,
        file: str,
        lineno: int,
        parent: Any = None,
        *,
        end_lineno: int | None = None,
    ) -> None:
        super().__init__(module, name, file, lineno, end_lineno, parent)
        self.super, self.methods = super_ or [], {}


def _content(file: str) -> bytes | None:
    try:
        with open(file, "rb") as stream:
            return stream.read()
    except OSError:
        return _imp.data(file)


def _base(node: ast.expr, tree: dict) -> Any:
    text = ast.unparse(node)
    *owners, last = text.split(".")
    return tree.get(text) or (_modules.get(owners[-1], {}).get(last, text) if owners else text)


def _imported(name: str, path: list) -> dict:
    """A module that cannot be read adds nothing."""
    try:
        return readmodule_ex(name, path)
    except (ImportError, SyntaxError):
        return {}


def _describe(node: ast.AST, tree: dict, module: str, file: str, path: list, parent: _Object | None) -> None:
    found = None
    if isinstance(node, ast.ClassDef):
        bases = [_base(base, tree) for base in node.bases]
        found = Class(module, node.name, bases, file, node.lineno, parent, end_lineno=node.end_lineno)
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
        is_async = isinstance(node, ast.AsyncFunctionDef)
        found = Function(module, node.name, file, node.lineno, parent, is_async, end_lineno=node.end_lineno)
    elif isinstance(node, ast.Import) and node.col_offset == 0:
        for alias in node.names:
            _imported(alias.name, path)
    elif isinstance(node, ast.ImportFrom) and node.col_offset == 0 and not node.level:
        theirs = _imported(node.module, path)
        for alias in node.names:
            if alias.name in theirs:
                tree[alias.asname or alias.name] = theirs[alias.name]
            elif alias.name == "*":
                tree.update({name: value for name, value in theirs.items() if name[0] != "_"})
    if found is not None and parent is None:
        tree[node.name] = found
    for child in ast.iter_child_nodes(node):
        _describe(child, tree, module, file, path, found or parent)


def readmodule_ex(module: str, path: list | None = None) -> dict:
    if module in _modules:
        return _modules[module]
    path = list(path or ())
    package, _, last = module.rpartition(".")
    folders = readmodule_ex(package, path).get("__path__") if package else path + sys.path
    if folders is None:
        raise ImportError(f"No package named {package}")
    for folder in folders:
        start = _imp.absolute(f"{folder or '.'}/{last}")
        for file, tree in ((start + "/__init__.py", {"__path__": [start]}), (start + ".py", {})):
            if (source := _content(file)) is not None:
                _modules[module] = tree
                _describe(ast.parse(source), tree, module, file, path, None)
                return tree
    reason = "has no source in a guest" if module in sys.stdlib_module_names else "was not found"
    raise ModuleNotFoundError(f"module {module!r} {reason}", name=module)


def readmodule(module: str, path: list | None = None) -> dict[str, Class]:
    return {name: value for name, value in readmodule_ex(module, path).items() if isinstance(value, Class)}
