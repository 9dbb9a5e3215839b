"""unittest's classes, and the functions with fixed names that set tests up and tear them down."""

from __future__ import annotations

import inspect
import sys

from _pytest.calling import required_arguments
from _pytest.fixtures import Definition
from _pytest.nodes import Function, Node
from _pytest.outcomes import Failed, Skipped, XFailed


def is_case(member: Any) -> bool:
    return isinstance(member, type) and issubclass(member, getattr(sys.modules.get("unittest"), "TestCase", ()))


def case_names(cls: type) -> list[str]:
    names = sys.modules["unittest"].TestLoader().getTestCaseNames(cls)
    return list(names) or ["runTest"] * hasattr(cls, "runTest")


def _call(holder: Any, names: str, argument: Any) -> None:
    for name in names.split():
        function = getattr(holder, name, None)
        if function is not None and not hasattr(function, "_fixture"):
            function(*[argument][: len(inspect.signature(function).parameters)])
            return


def _around(node: Node, scope: str, before: str, after: str, subject: Callable) -> None:
    """`subject` gives, for a request, what holds the functions and what they are passed."""

    def run(request: Any) -> Iterator[None]:
        holder, argument = subject(request)
        _call(holder, before, argument)
        yield
        _call(holder, after, argument)

    if any(hasattr(node.obj, name) for name in f"{before} {after}".split()):
        Definition(node, f"_{before.split()[-1]}_{node.nodeid}", run, scope, autouse=True)


def define_for_module(node: Node) -> None:
    module = node.obj
    if "unittest" in sys.modules:
        node.addfinalizer(sys.modules["unittest"].doModuleCleanups)
    _around(node, "module", "setUpModule setup_module", "tearDownModule teardown_module", lambda _: (module, module))
    _around(node, "function", "setup_function", "teardown_function", lambda r: (None if r.cls else module, r.function))


def define_for_class(node: Node) -> None:
    cls = node.obj

    def clean_up() -> None:
        cls.doClassCleanups()
        for _, error, _ in cls.tearDown_exceptions:
            raise error

    def set_up_case(request: Any) -> None:
        request.addfinalizer(clean_up)
        cls.setUpClass()
        request.addfinalizer(cls.tearDownClass)

    if is_case(cls):
        Definition(node, f"_setUpClass_{node.nodeid}", set_up_case, "class", autouse=True)
    _around(node, "class", "setup_class", "teardown_class", lambda _: (cls, cls))
    _around(node, "function", "setup_method", "teardown_method", lambda r: (r.instance, r.node.obj))


def arguments_of(item: Function) -> list[str]:
    if isinstance(item, TestCaseFunction):
        return []
    is_static = item.cls is None or isinstance(inspect.getattr_static(item.cls, item.name), staticmethod)
    return required_arguments(item.obj, not is_static and not inspect.ismethod(item.obj))


class TestCaseFunction(Function):
    def prepare(self) -> None:
        for holder in self.cls, self.obj:
            if getattr(holder, "__unittest_skip__", False):
                raise Skipped(holder.__unittest_skip_why__)
        self.instance = self.cls(self.originalname)
        self.obj = getattr(self.instance, self.originalname)

    def runtest(self) -> None:
        if inspect.isgeneratorfunction(self.obj) or inspect.isasyncgenfunction(self.obj):
            raise Failed(f"'yield' is allowed in fixtures, but not in tests ({self.name})", pytrace=False)
        if inspect.iscoroutinefunction(self.obj) and not hasattr(self.instance, "asyncSetUp"):
            raise Failed("an async test of a TestCase needs unittest.IsolatedAsyncioTestCase", pytrace=False)
        result = _Result()
        self.instance.run(result)
        # What tearDown or a cleanup raised after the test itself had failed is an error of the teardown.
        for error in result.raised[1:]:
            self.addfinalizer(lambda error=error: _raise(error))
        if result.raised:
            raise result.raised[0]


def _raise(error: BaseException) -> None:
    raise error


class _Result:
    """It has no addSubTest, so unittest ends a test at the first subtest that fails."""

    def __init__(self) -> None:
        self.raised = []

    def startTest(self, *details: Any) -> None:
        pass

    stopTest = addSuccess = addDuration = startTest

    def addError(self, case: Any, raised: tuple) -> None:
        self.raised.append(raised[1].with_traceback(raised[2]))

    addFailure = addError

    def addSkip(self, case: Any, reason: str) -> None:
        self.raised.append(Skipped(reason))

    def addExpectedFailure(self, case: Any, raised: tuple) -> None:
        self.raised.append(raised[1] if XFailed.is_ignored else XFailed())

    def addUnexpectedSuccess(self, case: Any) -> None:
        self.raised.append(Failed("Unexpected success", pytrace=False))
