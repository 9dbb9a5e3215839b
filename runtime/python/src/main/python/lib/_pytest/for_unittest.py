"""Lets "python3 -m unittest" fail for the tests that are written for pytest, which unittest itself passes over."""

from __future__ import annotations

import contextlib
import io
import sys
import unittest

from _pytest.outcomes import ExitCode
from _pytest.xunit import is_case


def _is_unittests(cls: type) -> bool:
    """A case, or a mixin of one."""
    return is_case(cls) or any(map(_is_unittests, type.__subclasses__(cls)))


class _OnlyPytestStyle:
    count = 0

    def pytest_collection_modifyitems(self, items: list) -> None:
        items[:] = [item for item in items if not (item.cls and _is_unittests(item.cls))]
        self.count = len(items)


def suite(main: Callable, files: list[str], keyword: str) -> unittest.TestSuite:
    """Runs those tests. If all pass it is empty, so that unittest counts what it does in CPython."""
    plugin, report = _OnlyPytestStyle(), io.StringIO()
    with contextlib.redirect_stdout(report), contextlib.redirect_stderr(report):
        status = main(["-q", "--tb=short", "-o", "addopts=", "-p", "no:cacheprovider", "-k", keyword, *files], [plugin])
    if status in (ExitCode.OK, ExitCode.NO_TESTS_COLLECTED):
        if plugin.count:
            print(f"note: unittest does not count {plugin.count} pytest-style tests, which pass", file=sys.stderr)
        return unittest.TestSuite()

    class PytestStyle(unittest.TestCase):
        def runTest(self) -> None:
            self.fail("tests that are written for pytest fail; run them with pytest\n" + report.getvalue())

        def __str__(self) -> str:
            return "the pytest-style tests of " + ", ".join(files)

    return unittest.TestSuite([PytestStyle()])
