"""Fixtures: which ones a test needs, and how long each value lives."""

from __future__ import annotations

import functools
import inspect

from _pytest.calling import call_fixture, required_arguments
from _pytest.nodes import Class, Item, Module, Node
from _pytest.outcomes import fail

SCOPES = ["session", "package", "module", "class", "function"]


def fixture(
    fixture_function: Callable | None = None,
    *,
    scope: Any = "function",
    params: Iterable | None = None,
    autouse: bool = False,
    ids: Any = None,
    name: str | None = None,
) -> Callable:
    params = None if params is None else list(params)

    def define(function: Callable) -> Callable:
        if isinstance(function, type) or not callable(function):
            raise ValueError(f"a fixture must be a function, not {function!r}")
        if hasattr(function, "_fixture"):
            raise ValueError("fixture is being applied more than once to the same function")
        called = name or function.__name__
        if called == "request":
            fail("'request' is a reserved word for fixtures, use another name", pytrace=False)

        @functools.wraps(function)
        def guard(*args: Any, **kwargs: Any) -> None:
            fail(f'Fixture "{called}" called directly. Name it as a parameter of the test or fixture that needs it.')

        guard._fixture = {"function": function, "scope": scope, "params": params, "autouse": autouse, "ids": ids}
        guard._fixture["name"] = name
        return guard

    return define if fixture_function is None else define(fixture_function)


class FixtureLookupError(LookupError):
    __module__ = "pytest"


class Definition:
    """A fixture at one node. While it is set up, `state` holds its parameter, its value and what it raised."""

    def __init__(
        self,
        node: Node,
        name: str,
        function: Callable,
        scope: Any = "function",
        autouse: bool = False,
        params: list | None = None,
        ids: Any = None,
        is_method: bool = False,
    ) -> None:
        self.node, self.name, self.function, self.is_method = node, name, function, is_method
        self.scope = scope(fixture_name=name, config=node.config) if callable(scope) else scope
        if self.scope not in SCOPES:
            fail(f"Fixture '{name}' got an unexpected scope value '{self.scope}'", pytrace=False)
        self.autouse, self.params, self.ids = autouse, params, ids
        self.argnames = required_arguments(function, is_method)
        self.state, self.finalizers = None, []
        node.fixtures[name] = self

    def finish(self) -> None:
        try:
            run_finalizers(self.finalizers)
        finally:
            self.state = None


def run_finalizers(finalizers: list[Callable]) -> None:
    """Runs them all, last first, and raises the first failure."""
    first = None
    while finalizers:
        try:
            finalizers.pop()()
        except BaseException as error:
            first = error if first is None else first
    if first is not None:
        raise first


def define_all(node: Node, holder: Any) -> None:
    for name in dir(holder):
        member = inspect.getattr_static(holder, name, None)
        function = member.__func__ if isinstance(member, (staticmethod, classmethod)) else member
        if inspect.isfunction(function) and hasattr(function, "_fixture"):
            settings = function._fixture | {"name": function._fixture["name"] or name}
            if isinstance(member, classmethod) or not (isinstance(holder, type) or inspect.ismodule(holder)):
                settings["function"] = settings["function"].__get__(holder)
            Definition(node, **settings, is_method=isinstance(holder, type) and member is function)


def definitions(node: Node, name: str) -> list[Definition]:
    """Nearest first. One that asks for its own name gets the next."""
    return [each.fixtures[name] for each in reversed(node.listchain()) if name in each.fixtures]


def in_use(node: Node, name: str) -> Iterator[Definition]:
    for definition in definitions(node, name):
        yield definition
        if name not in definition.argnames:
            break


def closure(item: Item, given: set[str]) -> list[str]:
    """All that a test needs, widest scope first. The names that parametrize gives need nothing."""
    names = list(item.config.getini("usefixtures"))
    names += [name for node in item.listchain() for name, each in node.fixtures.items() if each.autouse]
    names += [name for mark in item.iter_markers("usefixtures") for name in mark.args]
    names = list(dict.fromkeys(names + item.argnames))
    ranks = {}
    for name in names:
        for definition in () if name in given else in_use(item, name):
            ranks.setdefault(name, SCOPES.index(definition.scope))
            names += [needed for needed in definition.argnames if needed not in names]
    return sorted(names, key=lambda name: ranks.get(name, len(SCOPES) - 1))


class FixtureRequest:
    """The view that a test has of its fixtures, or that a fixture has while it is set up for a test."""

    def __init__(self, item: Item, definition: Definition | None = None, asker: FixtureRequest | None = None) -> None:
        self._item, self._definition = item, definition
        self._pending = [*asker._pending, definition] if asker else []
        self.config, self.session, self.path = item.config, item.session, item.path
        self.module, self.cls, self.instance, self.function = item.module, item.cls, item.instance, item.function
        self.fixturename, self.scope = (definition.name, definition.scope) if definition else (None, "function")
        call = getattr(item, "callspec", None)
        if call and self.fixturename in call.params:
            self.param, self.param_index = call.params[self.fixturename], call.indices[self.fixturename]

    fixturenames = property(lambda self: list(dict.fromkeys([*self._item.fixturenames, *self._item.funcargs])))
    keywords = property(lambda self: self.node.keywords)
    fspath = property(lambda self: self.path)

    @property
    def node(self) -> Node:
        if self.scope == "package":
            home = self._definition.node
            home = home.getparent(Module).parent if home.getparent(Module) else home
            return home if (home.path / "__init__.py").exists() else self.session
        if self.scope == "session":
            return self.session
        return self._item.getparent({"module": Module, "class": Class, "function": Item}[self.scope]) or self._item

    def addfinalizer(self, finalizer: Callable) -> None:
        (self._definition or self._item).finalizers.append(finalizer)

    def applymarker(self, marker: Any) -> None:
        self.node.add_marker(marker)

    def getfixturevalue(self, argname: str) -> Any:
        if argname == "request":
            return self
        call = getattr(self._item, "callspec", None)
        if call and argname in call.direct:
            self._check_scope(argname, call.scopes[argname])
            return call.params[argname]
        definition = self._find(argname)
        self._check_scope(argname, definition.scope)
        value = FixtureRequest(self._item, definition, self)._value()
        if self._definition:
            definition.finalizers.append(self._definition.finish)
        if argname != self.fixturename:
            self._item.funcargs[argname] = value
        return value

    def _check_scope(self, name: str, scope: str) -> None:
        if SCOPES.index(scope) > SCOPES.index(self.scope):
            fail(
                f"ScopeMismatch: You tried to access the {scope} scoped fixture {name} "
                f"with a {self.scope} scoped request object, from the fixture {self.fixturename}",
                pytrace=False,
            )

    def _find(self, name: str) -> Definition:
        known = definitions(self._item, name)
        for definition in known:
            if definition not in self._pending:
                return definition
        problem = (
            f"recursive dependency involving fixture '{name}' detected" if known else f"fixture '{name}' not found"
        )
        available = sorted({each for node in self._item.listchain() for each in node.fixtures if each[0] != "_"})
        asker = f"the fixture {self.fixturename}" if self._definition else self._item.nodeid
        raise FixtureLookupError(f"{problem}\nasked for by {asker}\navailable fixtures: {', '.join(available)}")

    def _value(self) -> Any:
        definition, param = self._definition, getattr(self, "param", None)
        if definition.params is not None and not hasattr(self, "param"):
            fail(f"the fixture {definition.name} has params, so a test must name it as a parameter", pytrace=False)
        # A parameter of one of these may have changed, which ends this fixture too.
        is_current = definition.state is not None and definition.scope == "function"
        arguments = {} if is_current else {name: self.getfixturevalue(name) for name in definition.argnames}
        if definition.state is not None and not _is_same(definition.state[0], param):
            definition.finish()
        if definition.state is None:
            function = definition.function
            if definition.is_method:
                owner = definition.node.obj
                function = function.__get__(self.instance if isinstance(self.instance, owner) else owner())
            try:
                definition.state = param, call_fixture(function, arguments, self), None
            except BaseException as error:
                definition.state = param, None, (error, error.__traceback__)
            self.node.addfinalizer(definition.finish)
        _, value, raised = definition.state
        if raised:
            raise raised[0].with_traceback(raised[1])
        return value


def _is_same(one: Any, other: Any) -> bool:
    return one is other or (type(one) is type(other) and (one == other) is True)
