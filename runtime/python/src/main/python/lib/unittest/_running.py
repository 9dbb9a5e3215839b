"""Finding tests, running them and reporting."""

from __future__ import annotations

import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from fnmatch import fnmatchcase
from io import StringIO
from unittest._case import Part, SkipTest, TestCase, details_of

import _clock


def _described(details: tuple) -> str:
    """A traceback without the frames of this package."""
    ours = traceback.format_list(
        traceback.FrameSummary(frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(details[2])
        if frame.f_globals.get("__name__", "").partition(".")[0] in ("unittest", "contextlib")
    )
    return "".join(line for line in traceback.format_exception(*details) if line not in ours)


class TestResult:
    def __init__(self, stream: Any = None, descriptions: bool | None = None, verbosity: int | None = None) -> None:
        self.failures, self.errors, self.skipped, self.expectedFailures, self.unexpectedSuccesses = [], [], [], [], []
        self.testsRun, self.shouldStop, self.failfast, self.buffer = 0, False, False, False

    def _announce(self, test: Any, mark: str, word: str) -> None:
        pass

    def startTestRun(self) -> None:
        pass

    def stopTestRun(self) -> None:
        pass

    def printErrors(self) -> None:
        pass

    def startTest(self, test: Any) -> None:
        self.testsRun += 1

    def stopTest(self, test: Any) -> None:
        pass

    def stop(self) -> None:
        self.shouldStop = True

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def __repr__(self) -> str:
        return (
            f"<unittest.{'runner' if isinstance(self, TextTestResult) else 'result'}.{type(self).__name__} "
            f"run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}>"
        )

    def _add(self, entries: list, entry: Any, test: Any, mark: str, word: str) -> None:
        entries.append(entry)
        self._announce(test, mark, word)
        if self.failfast and not self.wasSuccessful():
            self.stop()

    def addSuccess(self, test: Any) -> None:
        self._announce(test, ".", "ok")

    def addFailure(self, test: Any, err: tuple) -> None:
        self._add(self.failures, (test, _described(err)), test, "F", "FAIL")

    def addError(self, test: Any, err: tuple) -> None:
        self._add(self.errors, (test, _described(err)), test, "E", "ERROR")

    def addSkip(self, test: Any, reason: str) -> None:
        self._add(self.skipped, (test, reason), test, "s", f"skipped {reason!r}")

    def addExpectedFailure(self, test: Any, err: tuple) -> None:
        self._add(self.expectedFailures, (test, _described(err)), test, "x", "expected failure")

    def addUnexpectedSuccess(self, test: Any) -> None:
        self._add(self.unexpectedSuccesses, test, test, "u", "unexpected success")

    def addSubTest(self, test: Any, subtest: Any, err: tuple | None) -> None:
        if err is not None:
            (TestResult.addFailure if issubclass(err[0], test.failureException) else TestResult.addError)(
                self, subtest, err
            )


class TextTestResult(TestResult):
    separator1, separator2 = "=" * 70, "-" * 70

    def __init__(self, stream: Any, descriptions: bool, verbosity: int) -> None:
        super().__init__()
        self.stream, self.descriptions, self.showAll, self.dots = stream, descriptions, verbosity > 1, verbosity == 1
        self._running = self._unanswered = None

    def getDescription(self, test: Any) -> str:
        doc = self.descriptions and test.shortDescription()
        return f"{test}\n{doc}" if doc else str(test)

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        self._running = self._unanswered = test
        if self.showAll:
            self.stream.write(self.getDescription(test) + " ... ")

    def stopTest(self, test: Any) -> None:
        self._running = None

    def _announce(self, test: Any, mark: str, word: str) -> None:
        if self.showAll and test is not self._unanswered:
            nested = self._running is not None and test is not self._running
            self.stream.write(
                "\n" * (self._unanswered is not None) + "  " * nested + self.getDescription(test) + " ... "
            )
        self.stream.write(word + "\n" if self.showAll else mark * self.dots)
        self.stream.flush()
        self._unanswered = None

    def printErrors(self) -> None:
        self.stream.write("\n" * (self.dots or self.showAll))
        for word, entries in (("ERROR", self.errors), ("FAIL", self.failures)):
            for test, text in entries:
                self.stream.write(
                    f"{self.separator1}\n{word}: {self.getDescription(test)}\n{self.separator2}\n{text}\n"
                )
        if self.unexpectedSuccesses:
            self.stream.write(
                self.separator1
                + "\n"
                + "".join(f"UNEXPECTED SUCCESS: {self.getDescription(test)}\n" for test in self.unexpectedSuccesses)
            )


def _fixture(result: TestResult, step: Callable | None, title: str) -> bool:
    try:
        if step is not None:
            step()
    except SkipTest as reason:
        result.addSkip(Part(title), str(reason))
    except Exception as error:
        result.addError(Part(title), details_of(error))
    else:
        return True
    return False


def _runs(tests: list, key: Callable) -> list[tuple[Any, list]]:
    runs = []
    for test in tests:
        if not runs or runs[-1][0] != key(test):
            runs.append((key(test), []))
        runs[-1][1].append(test)
    return runs


def _run_class(cls: type, tests: list, result: TestResult) -> None:
    name, active = f"{cls.__module__}.{cls.__qualname__}", not hasattr(cls, "_skip_reason")
    if not active or _fixture(result, cls.setUpClass, f"setUpClass ({name})"):
        for test in tests:
            if result.shouldStop:
                break
            if result.buffer:
                with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
                    test(result)
            else:
                test(result)
        _fixture(result, cls.tearDownClass if active else None, f"tearDownClass ({name})")
    while cls._class_cleanups:
        _fixture(result, cls._class_cleanups.pop(), f"tearDownClass ({name})")


class TestSuite:
    def __init__(self, tests: Iterable = ()) -> None:
        self._tests = list(tests)

    def __iter__(self) -> Iterator:
        return iter(self._tests)

    def __call__(self, result: TestResult) -> TestResult:
        return self.run(result)

    def addTest(self, test: Any) -> None:
        self._tests.append(test)

    def addTests(self, tests: Iterable) -> None:
        self._tests.extend(tests)

    def countTestCases(self) -> int:
        return len(self._cases())

    def _cases(self) -> list:
        return [case for test in self for case in (test._cases() if isinstance(test, TestSuite) else [test])]

    def run(self, result: TestResult) -> TestResult:
        for name, tests in _runs(self._cases(), lambda test: type(test).__module__):
            module = sys.modules.get(name)
            if _fixture(result, getattr(module, "setUpModule", None), f"setUpModule ({name})"):
                for cls, members in _runs(tests, type):
                    if not result.shouldStop:
                        _run_class(cls, members, result)
                _fixture(result, getattr(module, "tearDownModule", None), f"tearDownModule ({name})")
        return result


class TestLoader:
    testMethodPrefix, testNamePatterns = "test", None

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        names = [
            name
            for name in dir(testCaseClass)
            if name.startswith(self.testMethodPrefix) and callable(getattr(testCaseClass, name))
        ]
        owner = f"{testCaseClass.__module__}.{testCaseClass.__qualname__}."
        return [
            name
            for name in names
            if any(fnmatchcase(owner + name, pattern) for pattern in self.testNamePatterns or ["*"])
        ]

    def loadTestsFromTestCase(self, testCaseClass: type) -> TestSuite:
        return TestSuite(
            map(testCaseClass, self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest"))
        )

    def loadTestsFromModule(self, module: Any) -> TestSuite:
        members = [getattr(module, name) for name in dir(module)]
        return TestSuite(
            self.loadTestsFromTestCase(member)
            for member in members
            if isinstance(member, type) and issubclass(member, TestCase)
        )

    def loadTestsFromName(self, name: str, module: Any = None) -> TestSuite:
        parts = name.split(".")
        owner, found = None, module or sys.modules[parts.pop(0)]
        for part in parts:
            owner, found = found, getattr(found, part)
        if isinstance(found, type):
            return self.loadTestsFromTestCase(found)
        return TestSuite([owner(parts[-1])]) if isinstance(owner, type) else self.loadTestsFromModule(found)

    def loadTestsFromNames(self, names: Iterable[str], module: Any = None) -> TestSuite:
        return TestSuite(self.loadTestsFromName(name, module) for name in names)


defaultTestLoader = TestLoader()


class _Lines:
    def __init__(self, stream: Any) -> None:
        self.write, self.flush = stream.write, stream.flush

    def writeln(self, text: str = "") -> None:
        self.write(text + "\n")


class TextTestRunner:
    def __init__(
        self,
        stream: Any = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
        buffer: bool = False,
        resultclass: type | None = None,
        warnings: str | None = None,
    ) -> None:
        self.stream, self.descriptions, self.verbosity = _Lines(stream or sys.stderr), descriptions, verbosity
        self.failfast, self.buffer, self.resultclass = failfast, buffer, resultclass or TextTestResult

    def run(self, test: Any) -> TestResult:
        result = self.resultclass(self.stream, self.descriptions, self.verbosity)
        result.failfast, result.buffer, start = self.failfast, self.buffer, _clock.elapsed()
        result.startTestRun()
        test(result)
        result.stopTestRun()
        seconds = (_clock.elapsed() - start) / 1e9
        result.printErrors()
        tallies = {
            "failures": result.failures,
            "errors": result.errors,
            "skipped": result.skipped,
            "expected failures": result.expectedFailures,
            "unexpected successes": result.unexpectedSuccesses,
        }
        notes = ", ".join(f"{name}={len(entries)}" for name, entries in tallies.items() if entries)
        self.stream.writeln(
            f"{TextTestResult.separator2}\nRan {result.testsRun} test{'s' * (result.testsRun != 1)} in {seconds:.3f}s\n"
        )
        self.stream.writeln(("OK" if result.wasSuccessful() else "FAILED") + (notes and f" ({notes})"))
        self.stream.flush()
        return result


_SWITCHES = {
    "-v": ("verbosity", 2),
    "--verbose": ("verbosity", 2),
    "-q": ("verbosity", 0),
    "--quiet": ("verbosity", 0),
    "-f": ("failfast", True),
    "--failfast": ("failfast", True),
    "-b": ("buffer", True),
    "--buffer": ("buffer", True),
}


class main:
    def __init__(
        self,
        module: Any = "__main__",
        defaultTest: Any = None,
        argv: list[str] | None = None,
        testRunner: Any = None,
        testLoader: TestLoader = defaultTestLoader,
        exit: bool = True,
        verbosity: int = 1,
        failfast: bool | None = None,
        buffer: bool | None = None,
        warnings: str | None = None,
    ) -> None:
        module = sys.modules[module] if isinstance(module, str) else module
        options, names, words = (
            {"verbosity": verbosity, "failfast": bool(failfast), "buffer": bool(buffer)},
            [],
            iter((argv or sys.argv)[1:]),
        )
        for word in words:
            if word in _SWITCHES:
                options.update([_SWITCHES[word]])
            elif word == "-k":
                pattern = next(words, "")
                testLoader.testNamePatterns = [
                    *(testLoader.testNamePatterns or ()),
                    pattern if "*" in pattern else f"*{pattern}*",
                ]
            elif word.startswith("-"):
                print(f"error: unrecognized argument {word}; the options are -v, -q, -f, -b and -k", file=sys.stderr)
                sys.exit(2)
            else:
                names.append(word)
        names = names or ([defaultTest] if isinstance(defaultTest, str) else defaultTest)
        self.test = testLoader.loadTestsFromNames(names, module) if names else testLoader.loadTestsFromModule(module)
        runner = testRunner or TextTestRunner
        self.result = (runner(**options) if isinstance(runner, type) else runner).run(self.test)
        if exit:
            sys.exit(int(not self.result.wasSuccessful()))
