"""Test cases."""

from __future__ import annotations

from contextlib import contextmanager
from unittest._assertions import Assertions


class SkipTest(Exception):
    pass


def _marking(name: str, value: Any) -> Callable:
    def mark(target: Any) -> Any:
        setattr(target, name, value)
        return target

    return mark


def skip(reason: Any) -> Callable:
    return skip("")(reason) if callable(reason) else _marking("_skip_reason", reason)


def skipIf(condition: Any, reason: str) -> Callable:
    return skip(reason) if condition else lambda target: target


def skipUnless(condition: Any, reason: str) -> Callable:
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    return _marking("_expects_failure", True)(test_item)


def details_of(error: BaseException) -> tuple:
    return type(error), error, error.__traceback__


class Part:
    """Stands for a subtest or a fixture in a result."""

    failureException = AssertionError

    def __init__(self, title: str, description: str | None = None) -> None:
        self._title, self._description = title, description

    def __str__(self) -> str:
        return self._title

    id = __str__

    def shortDescription(self) -> str | None:
        return self._description


class TestCase(Assertions):
    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName, self._cleanups, self._report, self._labels = methodName, [], None, {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._class_cleanups = []

    def setUp(self) -> None:
        pass

    def tearDown(self) -> None:
        pass

    @classmethod
    def setUpClass(cls) -> None:
        pass

    @classmethod
    def tearDownClass(cls) -> None:
        pass

    @classmethod
    def addClassCleanup(cls, function: Callable, /, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups.append(lambda: function(*args, **kwargs))

    def addCleanup(self, function: Callable, /, *args: Any, **kwargs: Any) -> None:
        self._cleanups.append(lambda: function(*args, **kwargs))

    def skipTest(self, reason: str) -> None:
        raise SkipTest(reason)

    def countTestCases(self) -> int:
        return 1

    def id(self) -> str:
        return f"{type(self).__module__}.{type(self).__qualname__}.{self._testMethodName}"

    def __str__(self) -> str:
        return f"{self._testMethodName} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{self.id().rpartition('.')[0]} testMethod={self._testMethodName}>"

    def __call__(self, result: Any = None) -> Any:
        return self.run(result)

    def shortDescription(self) -> str | None:
        doc = getattr(self, self._testMethodName).__doc__
        return doc.strip().partition("\n")[0].strip() if doc else None

    def enterContext(self, cm: Any) -> Any:
        value = cm.__enter__()
        self.addCleanup(cm.__exit__, None, None, None)
        return value

    def doCleanups(self) -> None:
        while self._cleanups:
            self._attempt(self._cleanups.pop())

    @contextmanager
    def subTest(self, msg: Any = None, **params: Any) -> Iterator:
        outer = self._labels
        self._labels = {**params, **{name: value for name, value in outer.items() if name not in params}}
        try:
            yield
        except Exception as error:
            if self._report is None:
                raise
            labels = ", ".join(f"{name}={value!r}" for name, value in self._labels.items())
            title = " ".join([f"[{msg}]"] * (msg is not None) + [f"({labels})"] * bool(labels)) or "(<subtest>)"
            self._record(error, Part(f"{self} {title}", self.shortDescription()))
        finally:
            self._labels = outer

    def _record(self, error: BaseException, subject: Any) -> None:
        if self._expecting and not isinstance(error, SkipTest):
            self._expected = details_of(error)
            return
        self._passing = False
        if isinstance(error, SkipTest):
            self._report.addSkip(subject, str(error))
        elif subject is not self:
            self._report.addSubTest(self, subject, details_of(error))
        else:
            (self._report.addFailure if isinstance(error, self.failureException) else self._report.addError)(
                self, details_of(error)
            )

    def _invoke(self, step: Callable) -> None:
        step()

    def _set_up(self) -> None:
        self.setUp()

    def _tear_down(self) -> None:
        self.tearDown()

    def _attempt(self, step: Callable) -> None:
        try:
            self._invoke(step)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._record(error, self)

    def _exercise(self, method: Callable) -> None:
        self._attempt(self._set_up)
        expects_failure = hasattr(method, "_expects_failure") or hasattr(self, "_expects_failure")
        if self._passing:
            self._expecting = expects_failure
            self._attempt(method)
            self._expecting = False
            self._attempt(self._tear_down)
        self.doCleanups()
        if self._passing and self._expected:
            self._report.addExpectedFailure(self, self._expected)
        elif self._passing:
            (self._report.addUnexpectedSuccess if expects_failure else self._report.addSuccess)(self)

    def run(self, result: Any = None) -> Any:
        from unittest._running import TestResult

        result = self._report = TestResult() if result is None else result
        self._passing, self._expecting, self._expected = True, False, None
        method = getattr(self, self._testMethodName)
        reason = getattr(self, "_skip_reason", getattr(method, "_skip_reason", None))
        result.startTest(self)
        try:
            self._exercise(method) if reason is None else result.addSkip(self, reason)
        finally:
            self._report = None
            result.stopTest(self)
        return result


class IsolatedAsyncioTestCase(TestCase):
    async def asyncSetUp(self) -> None:
        pass

    async def asyncTearDown(self) -> None:
        pass

    addAsyncCleanup = TestCase.addCleanup

    async def _set_up(self) -> None:
        self.setUp()
        await self.asyncSetUp()

    async def _tear_down(self) -> None:
        await self.asyncTearDown()
        self.tearDown()

    def _invoke(self, step: Callable) -> None:
        outcome = step()
        if hasattr(type(outcome), "__await__"):
            self._event_loop.run_until_complete(outcome)

    def _exercise(self, method: Callable) -> None:
        import asyncio

        self._event_loop = asyncio.new_event_loop()
        try:
            super()._exercise(method)
        finally:
            asyncio._loop.shut_down(self._event_loop)
