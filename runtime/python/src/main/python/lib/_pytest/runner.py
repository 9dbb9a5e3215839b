"""Runs each test in three steps: setup, call and teardown."""

from __future__ import annotations

import os

from _pytest import explain
from _pytest.filters import recording
from _pytest.fixtures import FixtureRequest, run_finalizers
from _pytest.marks import expected_failure, reason_to_skip
from _pytest.nodes import Item, Session
from _pytest.outcomes import skip, xfail
from _pytest.reports import CallInfo, TestReport, make_report


class Runner:
    def __init__(self, session: Session) -> None:
        self.session = session
        # The nodes above the last test, which have not been torn down.
        self._open = []

    def run(self, items: list[Item]) -> None:
        session = self.session
        for item, following in zip(items, [*items[1:], None]):
            explain.current = item
            session.terminal.start_test(item)
            with recording(session, item):
                if self._step(item, "setup", lambda: self._set_up(item)).passed:
                    self._step(item, "call", item.runtest)
                following = None if session.shouldfail or session.shouldstop else following
                self._step(item, "teardown", lambda: self.tear_down(following), nextitem=following)
            explain.current, item.funcargs, item.instance = None, {}, None
            os.environ.pop("PYTEST_CURRENT_TEST", None)
            if session.shouldfail or session.shouldstop:
                break

    def _set_up(self, item: Item) -> None:
        self._open = list(item.listchain())
        if (reason := reason_to_skip(item)) is not None:
            skip(reason)
        if (expected := expected_failure(item)) and not expected["run"]:
            xfail("[NOTRUN] " + expected["reason"])
        item.prepare()
        item._request = FixtureRequest(item)
        for name in item.fixturenames:
            item.funcargs[name] = item._request.getfixturevalue(name)

    def tear_down(self, following: Item | None) -> None:
        """Ends the nodes that the next test is not below."""
        kept = following.listchain() if following else []
        ending = [node for node in self._open if node not in kept]
        self._open = [node for node in self._open if node in kept]
        run_finalizers([lambda node=node: run_finalizers(node.finalizers) for node in ending])

    def _step(self, item: Item, when: str, action: Callable, **arguments: Any) -> TestReport:
        session = self.session
        os.environ["PYTEST_CURRENT_TEST"] = f"{item.nodeid} ({when})".replace("\0", "(null)")
        with session.logs.during(when):
            call = CallInfo(when, lambda: item.call_hook("pytest_runtest_" + when, action, item=item, **arguments))
        item.sections += session.capture.sections(when) + session.logs.sections(when)
        report = item.call_hook("pytest_runtest_makereport", lambda: make_report(item, call), item=item, call=call)
        session.terminal.add(report)
        item.call_hook("pytest_runtest_logreport", report=report)
        if report.failed:
            session.testsfailed += 1
            if session.testsfailed >= (session.config.option.maxfail or float("inf")):
                session.shouldfail = f"stopping after {session.testsfailed} failures"
        return report
