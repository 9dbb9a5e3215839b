"""The tree of what was collected: the session, its folders, files, classes and tests."""

from __future__ import annotations

import inspect
from pathlib import Path

from _pytest.marks import Mark, MarkDecorator, marks_of


class StashKey:
    def __class_getitem__(cls, item: Any) -> type:
        return cls


class Stash(dict):
    pass


class Node:
    loop = None

    def __init__(self, name: str, parent: Node, obj: Any = None) -> None:
        self.name, self.parent, self.obj = name, parent, obj
        self.config, self.session, self.path = parent.config, parent.session, parent.path
        self.nodeid = f"{parent.nodeid}::{name}"
        self.own_markers, self.stash = marks_of(obj), Stash()
        # The fixtures that are defined here, and what must run when the tests below this node have ended.
        self.fixtures, self.finalizers = {}, []
        self._chain = [*parent._chain, self]

    fspath = property(lambda self: self.path)
    module = property(lambda self: getattr(self.getparent(Module), "obj", None))
    cls = property(lambda self: getattr(self.getparent(Class), "obj", None))

    @property
    def keywords(self) -> dict:
        return {node.name: True for node in self._chain} | {each.name: each for each in self.iter_markers()}

    def listchain(self) -> list[Node]:
        return self._chain

    def getparent(self, cls: type) -> Node | None:
        return next((node for node in reversed(self._chain) if isinstance(node, cls)), None)

    def iter_markers(self, name: str | None = None) -> Iterator[Mark]:
        return (each for node in reversed(self._chain) for each in node.own_markers if name in (None, each.name))

    def get_closest_marker(self, name: str, default: Mark | None = None) -> Mark | None:
        return next(self.iter_markers(name), default)

    def add_marker(self, marker: Mark | str, append: bool = True) -> None:
        marker = MarkDecorator(marker, (), {}) if isinstance(marker, str) else marker
        self.own_markers.insert(len(self.own_markers) if append else 0, marker)

    def addfinalizer(self, fin: Callable) -> None:
        self.finalizers.append(fin)

    def call_hook(self, name: str, own: Callable | None = None, **arguments: Any) -> Any:
        return self.config.call_hook(name, self.path, own, **arguments)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


class Session(Node):
    def __init__(self, config: Any) -> None:
        self.config, self.session, self.path, self.nodeid, self._chain = config, self, config.rootpath, "", []
        super().__init__("", self)
        self.parent, self.nodeid, self.items = None, "", []
        self.testsfailed = self.testscollected = self.exitstatus = 0
        self.shouldstop = self.shouldfail = False


class Dir(Node):
    def __init__(self, path: Path, parent: Node, obj: Any = None) -> None:
        super().__init__(path.name, parent, obj)
        root = self.config.rootpath
        self.path = path
        self.nodeid = str(path.relative_to(root)) if path.is_relative_to(root) else self.config.shown(path)


class Module(Dir):
    pass


class Class(Node):
    pass


class Item(Node):
    """A test. `fixturenames` is all that it needs set up, and `funcargs` their values."""

    instance = function = None

    def __init__(self, name: str, parent: Node, obj: Any = None) -> None:
        super().__init__(name, parent, obj)
        self.originalname, self.fixturenames, self.argnames = name, [], []
        self.funcargs, self.user_properties, self.sections = {}, [], []

    @property
    def title(self) -> str:
        return ".".join([node.name for node in self._chain if isinstance(node, Class)] + [self.name])

    @property
    def location(self) -> tuple[str, int, str]:
        """The line counts from 0."""
        code = getattr(inspect.unwrap(self.obj), "__code__", None)
        return self.nodeid.split("::")[0], code.co_firstlineno - 1 if code else 0, self.title

    def prepare(self) -> None:
        """Runs before any fixture."""

    def runtest(self) -> None:
        raise NotImplementedError


class Function(Item):
    def __init__(self, name: str, parent: Node, obj: Any = None) -> None:
        super().__init__(name, parent, obj)
        self.function = obj

    def prepare(self) -> None:
        if self.cls is not None:
            self.instance = self.cls()
            self.obj = getattr(self.instance, self.originalname)

    def runtest(self) -> None:
        from _pytest.calling import call_test

        call_test(self, {name: self.funcargs[name] for name in self.argnames})
