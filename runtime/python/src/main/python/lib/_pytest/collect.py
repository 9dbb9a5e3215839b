"""Finds the tests. It looks at the real files, so one that the translator missed is an error, never passed over."""

from __future__ import annotations

import inspect
import os
import warnings
from fnmatch import fnmatch
from pathlib import Path

from _pytest import fixtures, standard, xunit
from _pytest.nodes import Class, Dir, Function, Item, Module, Node, Session
from _pytest.outcomes import Exit, Failed, PytestCollectionWarning, Skipped, UsageError, fail, is_skip
from _pytest.parameters import Metafunc
from _pytest.reports import TestReport, describe


def _examples(node: Module) -> list[Item]:
    from _pytest import doctests

    return doctests.collect(node)


def _matches(path: Path, patterns: Iterable[str]) -> bool:
    return any(
        fnmatch(str(path), os.path.join("*", pattern)) if "/" in pattern else fnmatch(path.name, pattern)
        for pattern in patterns
    )


def _is_selected(item: Item, names: str) -> bool:
    own = item.nodeid.partition("::")[2]
    return not names or own == names or own.startswith((names + "::", names + "["))


class Collector:
    def __init__(self, session: Session) -> None:
        self.session, self.config, self.option = session, session.config, session.config.option
        # A report for each file or folder that failed or was skipped, and the node ids that named no test.
        self.reports, self.missing = [], []
        self._folders, self._files, self._plugins = {}, {}, set()
        standard.define(session)

    def collect(self) -> list[Item]:
        items = {}
        for arg in self.config.args:
            if not os.path.exists(self.config.absolute(arg.partition("::")[0])):
                raise UsageError(f"file or directory not found: {arg}")
        for arg in self.config.args:
            name, _, names = arg.partition("::")
            path = self.config.absolute(name)
            if path.is_dir() and names:
                raise UsageError(f"directory argument cannot contain :: selection parts: {arg}")
            found = self._walk(path, set()) if path.is_dir() else self._file(path, is_named=True)
            found = [item for item in found if _is_selected(item, names)]
            if not found and (names or not (path.is_dir() or path.suffix in (".py", ".txt", ".rst"))):
                self.missing.append(arg)
            items.update(dict.fromkeys(found))
        for item in items:
            item.call_hook("pytest_itemcollected", item=item)
        return list(items)

    def _guarded(self, node: Node, action: Callable) -> Any:
        """Gives None after a failure, which it reports."""
        capture = self.session.capture
        try:
            return action()
        except (KeyboardInterrupt, Exit, UsageError):
            raise
        except BaseException as error:
            if isinstance(error, Skipped) and not error.allow_module_level:
                error = Failed("pytest.skip outside of a test needs allow_module_level=True", pytrace=False)
            report = TestReport(node, "collect", "skipped" if is_skip(error) else "failed")
            describe(report, error)
            report.sections = capture.sections("")
            self.reports.append(report)
            return None
        finally:
            capture.sections("")

    def _define_plugins(self) -> None:
        for key, (plugin, folder, _) in self.config.plugins.items():
            if folder is None and key not in self._plugins:
                self._plugins.add(key)
                fixtures.define_all(self.session, plugin)

    def _folder(self, path: Path) -> Node | None:
        """Gives None if a conftest.py that applies has failed."""
        parent = self.session
        for folder in self.config.folders_down_to(path):
            if folder not in self._folders:
                node = Dir(folder, parent)
                self._folders[folder] = self._guarded(node, lambda: self._load_conftest(node))
            if (parent := self._folders[folder]) is None:
                break
        return parent

    def _load_conftest(self, node: Dir) -> Dir:
        node.obj = self.config.conftest(node.path)
        self._define_plugins()
        if node.obj:
            fixtures.define_all(node, node.obj)
        return node

    def _is_ignored(self, path: Path, parent: Node) -> bool:
        for answer in parent.call_hook("pytest_ignore_collect", collection_path=path):
            return answer
        lists = [(self.config.here, self.option.ignore, self.option.ignore_glob)]
        for node in parent.listchain():
            lists.append(
                (node.path, getattr(node.obj, "collect_ignore", ()), getattr(node.obj, "collect_ignore_glob", ()))
            )
        for base, paths, patterns in lists:
            if any(path == self.config.absolute(base / each) for each in paths):
                return True
            if any(fnmatch(str(path), str(base / each)) for each in patterns):
                return True
        return path.is_dir() and (
            _matches(path, ["__pycache__", *self.config.getini("norecursedirs")]) or os.path.isfile(path / "pyvenv.cfg")
        )

    def _walk(self, folder: Path, above: set[Path]) -> list[Item]:
        node, real, items = self._folder(folder), folder.resolve(), []
        if node is None or real in above:
            return []
        for path in sorted(folder.iterdir(), key=lambda path: (path.name != "__init__.py", path.name)):
            if path.is_dir():
                items += [] if self._is_ignored(path, node) else self._walk(path, above | {real})
            elif any(self._kinds(path, False)) and path.is_file() and not self._is_ignored(path, node):
                items += self._file(path, is_named=False)
        return items

    def _kinds(self, path: Path, is_named: bool) -> tuple[bool, bool]:
        """Whether a file is searched for tests, and whether for doctest's examples."""
        if path.suffix != ".py":
            is_text = is_named and path.suffix in (".txt", ".rst")
            return False, is_text or _matches(path, self.option.doctest_glob or ["test*.txt"])
        has_examples = self.option.doctest_modules and path.name not in ("setup.py", "__main__.py")
        return is_named or _matches(path, self.config.getini("python_files")), has_examples

    def _file(self, path: Path, is_named: bool) -> list[Item]:
        if path not in self._files and (parent := self._folder(path.parent)):
            node = Module(path, parent)
            self._files[path] = self._guarded(node, lambda: self._load(node, *self._kinds(path, is_named)))
        return self._files.get(path) or []

    def _load(self, node: Module, has_tests: bool, has_examples: bool) -> list[Item]:
        if node.path.name == "conftest.py":
            node.obj = node.parent.obj
        elif node.path.suffix == ".py":
            node.obj = self.config.import_file(node.path)
        items = _examples(node) if has_examples else []
        if has_tests and getattr(node.obj, "__test__", True):
            # Its marks and its fixtures are not those of its examples.
            node = Module(node.path, node.parent, node.obj)
            self.config.load_named_plugins(node.obj)
            self._define_plugins()
            xunit.define_for_module(node)
            fixtures.define_all(node, node.obj)
            items += self._members(node, list(vars(node.obj)))
        return items

    def _is_named(self, name: str, member: Any, setting: str) -> bool:
        if isinstance(member, type) or inspect.isfunction(member):
            if isinstance(chosen := getattr(member, "__test__", None), bool):
                return chosen
        return any(name.startswith(each) or fnmatch(name, each) for each in self.config.getini(setting))

    def _members(self, parent: Node, names: list[str]) -> list[Item]:
        items = []
        for name in names:
            member = inspect.getattr_static(parent.obj, name, None)
            if isinstance(member, (staticmethod, classmethod)):
                member = getattr(parent.obj, name)
            if isinstance(member, type):
                if xunit.is_case(member) or self._is_named(name, member, "python_classes"):
                    items += self._class(Class(name, parent, member))
            elif self._is_named(name, member, "python_functions") and callable(member):
                if not inspect.isroutine(inspect.unwrap(getattr(member, "func", member))):
                    _warn(parent, f"cannot collect {name!r} because it is not a function.")
                elif not hasattr(member, "_fixture"):
                    items += _tests(Function, name, parent, member)
        return items

    def _class(self, node: Class) -> list[Item]:
        cls = node.obj
        if not getattr(cls, "__test__", True) or inspect.isabstract(cls):
            return []
        for maker in () if xunit.is_case(cls) else ("__init__", "__new__"):
            if any(maker in vars(base) for base in cls.__mro__[:-1]):
                _warn(node, f"cannot collect test class {cls.__name__!r} because it has a {maker} constructor")
                return []
        xunit.define_for_class(node)
        fixtures.define_all(node, cls)
        if xunit.is_case(cls):
            methods = [(name, getattr(cls, name)) for name in xunit.case_names(cls)]
            methods = [(name, method) for name, method in methods if getattr(method, "__test__", True)]
            return [item for name, method in methods for item in _tests(xunit.TestCaseFunction, name, node, method)]
        # Inherited tests come first, and one that is overridden has the place of the override.
        owners = {name: base for base in reversed(cls.__mro__[:-1]) for name in vars(base)}
        return self._members(node, [n for base in reversed(cls.__mro__) for n in vars(base) if owners.get(n) is base])


def _warn(node: Node, message: str) -> None:
    warnings.warn_explicit(PytestCollectionWarning(message), None, str(node.path), 1)


def _tests(kind: type, name: str, parent: Node, function: Callable) -> list[Item]:
    plain = kind(name, parent, function)
    if inspect.isgeneratorfunction(function):
        fail(f"'yield' is allowed in fixtures, but not in tests ({name})", pytrace=False)
    plain.argnames = xunit.arguments_of(plain)
    generator = Metafunc(plain)
    plain.fixturenames, items = generator.fixturenames, []
    for call in generator.generate() if kind is Function else ():
        item = kind(f"{name}[{call.id}]", parent, function)
        item.originalname, item.argnames, item.callspec = name, plain.argnames, call
        item.fixturenames = fixtures.closure(item, set(call.direct))
        item.own_markers += call.marks
        items.append(item)
    return items or [plain]
