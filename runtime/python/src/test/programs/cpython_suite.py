"""Runs one module of CPython's test suite, and prints what became of each test. CPythonSuiteTest adds the imports."""

import _imp
import contextlib
import importlib.util
import io
import os
import sys
import types
import unittest

# The suite's helpers import these parts of CPython's compiler and importer, whether or not a test uses them.
_imp._override_frozen_modules_for_tests = importlib.util.source_from_cache = lambda *args: None
sys.modules["py_compile"] = types.ModuleType("py_compile")

FORBIDDEN = ("a guest cannot", "a guest has no", "No module named '_test", "No module named 'ctypes", "No module named 'dis")


def run(load):
    try:
        module = load()
    except BaseException as error:
        print("broken", repr(error)[:300], sep="\t")
        return
    loader, result = unittest.TestLoader(), unittest.TestResult()
    cases = [v for v in vars(module).values() if isinstance(v, type) and issubclass(v, unittest.TestCase)]
    tests = [test for case in dict.fromkeys(cases) for test in loader.loadTestsFromTestCase(case)]
    if hasattr(module, "IBMTestCases"):
        # The cases of the decimal standard are made from data files. Naming them all leaves out the docstrings' examples.
        module.TODO_TESTS = [name.partition(".")[0] for name in os.listdir(module.directory)]
        tests += [test for suite in module.load_tests(loader, None, None) for test in suite]
    outcomes = {test.id(): ("passed", "") for test in tests}
    classes = {test.id(): type(test).__qualname__ for test in tests}
    with contextlib.redirect_stdout(io.StringIO()):
        unittest.TestSuite(tests).run(result)

    def record(test, outcome, detail):
        name = getattr(test, "test_case", test).id()
        # A fixture of a class or of the module stands for each test that it kept from running.
        affected = [n for n in outcomes if name.startswith("setUpModule") or name.endswith(f".{classes[n]})")]
        for each in [name] if name in outcomes else affected:
            outcomes[each] = outcome, detail

    for test, reason in result.skipped:
        record(test, "skipped", reason)
    for test, text in result.errors + result.failures:
        lines = text.strip().splitlines()
        last = max(i for i, line in enumerate(lines) if line.startswith("  File ") or i == 0)
        detail = " ".join(line.strip() for line in lines[last : last + 3])[:300]
        record(test, "forbidden" if any(sign in text for sign in FORBIDDEN) else "failed", detail)
    for name, (outcome, detail) in outcomes.items():
        print(outcome, name, ascii(detail), sep="\t", file=sys.__stdout__)
