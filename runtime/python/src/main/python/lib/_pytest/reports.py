"""What came of each step of a test, and of collecting a file."""

from __future__ import annotations

import time

from _pytest import tracebacks
from _pytest.expecting import ExceptionInfo
from _pytest.marks import expected_failure
from _pytest.nodes import Item, Node
from _pytest.outcomes import Exit, Failed, XFailed, is_skip

# A test may replace the clock.
now = time.perf_counter


class CallInfo:
    def __init__(self, when: str, action: Callable) -> None:
        self.when, self.excinfo, self.start = when, None, now()
        try:
            action()
        except (Exit, KeyboardInterrupt):
            raise
        except BaseException as error:
            self.excinfo = ExceptionInfo(error)
        self.stop = now()
        self.duration = self.stop - self.start


class TestReport:
    """`longrepr` is the whole account of a failure, `message` its gist or why a test was skipped, and `place` where."""

    __test__ = False

    def __init__(self, node: Node, when: str, outcome: str) -> None:
        self.node, self.nodeid, self.when, self.outcome = node, node.nodeid, when, outcome
        self.longrepr, self.message, self.place, self.duration, self.sections = None, "", "", 0.0, []

    passed = property(lambda self: self.outcome == "passed")
    failed = property(lambda self: self.outcome == "failed")
    skipped = property(lambda self: self.outcome == "skipped")
    longreprtext = property(lambda self: str(self.longrepr or ""))
    location = property(lambda self: self.node.location)
    keywords = property(lambda self: self.node.keywords)
    user_properties = property(lambda self: getattr(self.node, "user_properties", []))
    capstdout = property(lambda self: "".join(text for title, text in self.sections if " stdout" in title))
    capstderr = property(lambda self: "".join(text for title, text in self.sections if " stderr" in title))

    @property
    def category(self) -> str:
        """What the last line counts it as. A setup or a teardown that passed is nothing."""
        if hasattr(self, "wasxfail") and not self.failed:
            return "xfailed" if self.skipped else "xpassed"
        if self.when != "call" and not self.skipped:
            return "error" if self.failed else ""
        return self.outcome


def describe(report: TestReport, error: BaseException) -> None:
    node = report.node
    report.place = tracebacks.place(error, node)
    if is_skip(error):
        report.longrepr = report.message = str(error)
    else:
        is_bare = not getattr(error, "pytrace", True)
        report.message = str(error) if is_bare else ExceptionInfo(error).exconly(tryshort=True)
        report.longrepr = tracebacks.render(error, node)


def make_report(item: Item, call: CallInfo) -> TestReport:
    error = call.excinfo.value if call.excinfo else None
    report = TestReport(item, call.when, "passed" if error is None else "skipped" if is_skip(error) else "failed")
    report.duration, report.sections = call.duration, list(item.sections)
    if error is not None:
        describe(report, error)
    try:
        expected = None if report.skipped else expected_failure(item)
    except Failed:
        expected = None  # The setup has reported what is wrong with the mark.
    if isinstance(error, XFailed):
        report.outcome, report.wasxfail = "skipped", error.msg
    elif expected and error is not None:
        if isinstance(error, expected["raises"] or BaseException):
            report.outcome, report.wasxfail = "skipped", expected["reason"]
    elif expected and call.when == "call":
        if expected["strict"]:
            report.outcome = "failed"
            report.longrepr = report.message = "[XPASS(strict)] " + expected["reason"]
        else:
            report.wasxfail = expected["reason"]
    return report
