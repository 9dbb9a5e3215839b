"""Makes a test of each docstring or text file that has doctest's examples."""

from __future__ import annotations

import doctest

from _pytest import fixtures
from _pytest.nodes import Item, Module
from _pytest.outcomes import OutcomeException, UsageError, fail, skip


class _Runner(doctest.DocTestRunner):
    def report_unexpected_exception(self, out: Callable, test: Any, example: Any, exc_info: tuple) -> None:
        if isinstance(exc_info[1], OutcomeException):
            raise exc_info[1]
        super().report_unexpected_exception(out, test, example, exc_info)


class DoctestItem(Item):
    title = property(lambda self: "[doctest] " + self.name)
    location = property(lambda self: (self.parent.nodeid, self.dtest.lineno or 0, self.title))

    def __init__(self, parent: Module, test: doctest.DocTest) -> None:
        super().__init__(test.name, parent)
        self.dtest = test
        self.fixturenames = [*fixtures.closure(self, set()), "doctest_namespace"]

    def runtest(self) -> None:
        if all(example.options.get(doctest.SKIP) for example in self.dtest.examples):
            skip("all tests skipped by +SKIP option")
        flags = 0 if self.config.option.doctest_continue_on_failure else doctest.FAIL_FAST
        for name in self.config.getini("doctest_optionflags"):
            if name not in doctest.OPTIONFLAGS_BY_NAME:
                raise UsageError(f"doctest_optionflags: {name} is not supported")
            flags |= doctest.OPTIONFLAGS_BY_NAME[name]
        self.dtest.globs.update(self.funcargs["doctest_namespace"], getfixture=self._request.getfixturevalue)
        account = []
        if _Runner(verbose=False, optionflags=flags).run(self.dtest, out=account.append).failed:
            fail("".join(account).replace(_Runner.DIVIDER + "\n", "").rstrip(), pytrace=False)


def collect(node: Module) -> list[Item]:
    if node.path.suffix == ".py":
        tests = doctest.DocTestFinder().find(node.obj)
    else:
        text, names = node.path.read_text(encoding="utf-8-sig"), {"__name__": "__main__"}
        tests = [doctest.DocTestParser().get_doctest(text, names, node.name, str(node.path), 0)]
    return [DoctestItem(node, test) for test in tests if test.examples]
