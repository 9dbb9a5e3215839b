"""One run, from its command line to its exit status."""

from __future__ import annotations

import inspect
import os
import sys
import traceback

from _pytest import VERSION, explain, junit, marks, selection
from _pytest.capture import SessionCapture
from _pytest.collect import Collector
from _pytest.config import Config
from _pytest.filters import recording
from _pytest.fixtures import run_finalizers
from _pytest.logging import SessionLogs
from _pytest.nodes import Session
from _pytest.outcomes import Exit, ExitCode, UsageError, XFailed
from _pytest.parameters import group_by_parameters
from _pytest.runner import Runner
from _pytest.terminal import Terminal
from _pytest.tracebacks import render


def console_main() -> int:
    return int(main())


def main(args: Sequence | None = None, plugins: Sequence | None = None) -> int:
    if isinstance(args, str):
        raise TypeError(f"`args` parameter expected to be a list of strings, got: {args!r}")
    outer, errors = (marks.mark._config, explain.current), sys.stderr
    try:
        words = sys.argv[1:] if args is None else [args] if isinstance(args, os.PathLike) else args
        config = Config([os.fspath(word) for word in words])
        session = Session(config)
        session.capture, session.logs = SessionCapture(config.option.capture), SessionLogs(session)
        try:
            return _configured(session, plugins or ())
        finally:
            session.capture.stop()
    except UsageError as error:
        errors.write(f"ERROR: {error}\n\n")
        return ExitCode.USAGE_ERROR
    except Exit as end:
        errors.write(f"Exit: {end.msg}\n")
        return ExitCode.INTERRUPTED if end.returncode is None else end.returncode
    except BaseException:
        # Even a hook's sys.exit(0) is an error, since the tests have not all run.
        errors.write("".join(f"INTERNALERROR> {line}\n" for line in traceback.format_exc().splitlines()))
        return ExitCode.INTERNAL_ERROR
    finally:
        marks.mark._config, explain.current = outer


def _configured(session: Session, plugins: Sequence) -> int:
    config = session.config
    terminal = session.terminal = Terminal(session, session.capture.real[0])
    if config.option.version:
        terminal.line(f"pytest {VERSION} (Joulebox's own runner)")
        return ExitCode.OK
    try:
        with recording(session):
            config.load_plugins([terminal, *plugins])
    except (UsageError, Exit):
        raise
    except BaseException as error:
        raise UsageError(f"{type(error).__name__} while loading conftest.py\n{render(error, session)}") from None
    terminal.option, marks.mark._config, XFailed.is_ignored = config.option, config, config.option.runxfail
    if config.option.help:
        terminal.line(config.parser.arguments.format_help() + "\nini keys: " + ", ".join(sorted(config.parser.ini)))
        return ExitCode.OK
    if config.option.cache_clear:
        config.cache.clear()
    try:
        with session.capture.released():
            config.call_hook("pytest_configure")
        config.is_configured = True
        if config.option.markers:
            terminal.line("\n".join("@pytest.mark." + line for line in config.getini("markers")))
            return ExitCode.OK
        return _run(session)
    finally:
        session.capture.stop()
        config.call_hook("pytest_unconfigure")
        run_finalizers(config.cleanups)


def _run(session: Session) -> int:
    config, terminal, runner = session.config, session.terminal, Runner(session)
    with session.capture.released():
        config.call_hook("pytest_sessionstart", session=session)
    terminal.header()
    try:
        status, interruption = _collect_and_test(session, runner)
    except Exit as end:
        status, interruption = ExitCode.INTERRUPTED if end.returncode is None else end.returncode, f"Exit: {end.msg}"
    except KeyboardInterrupt:
        status, interruption = ExitCode.INTERRUPTED, "KeyboardInterrupt"
    except UsageError as error:
        status, interruption = ExitCode.USAGE_ERROR, ""
        session.capture.real[1].write(f"ERROR: {error}\n\n")
    finally:
        runner.tear_down(None)
    session.capture.stop()
    session.exitstatus = status
    config.call_hook("pytest_sessionfinish", session=session, exitstatus=status)
    selection.remember_failures(session, terminal.reports)
    if config.option.junitxml:
        junit.write(config.absolute(config.option.junitxml), config.getini("junit_suite_name"), terminal.reports)
    terminal.summary(session.exitstatus, interruption)
    return session.exitstatus


def _collect_and_test(session: Session, runner: Runner) -> tuple[int, str]:
    """Gives the exit status, and why the run stopped early."""
    config, option, terminal, collector = session.config, session.config.option, session.terminal, Collector(session)
    with recording(session):
        items = session.items = group_by_parameters(collector.collect())
        for report in collector.reports:
            terminal.add(report)
        if collector.missing:
            raise UsageError("not found: " + ", ".join(collector.missing))
        with session.capture.released():
            arguments = {"session": session, "items": items}
            config.call_hook("pytest_collection_modifyitems", own=lambda: selection.select(session, items), **arguments)
            config.call_hook("pytest_collection_finish", session=session)
    errors = session.testsfailed = sum(report.failed for report in collector.reports)
    session.testscollected = len(items)
    terminal.collected(items)
    if option.collect_only:
        terminal.list_tests(items)
    if errors and not option.continue_on_collection_errors:
        return ExitCode.INTERRUPTED, f"Interrupted: {errors} error{'s' * (errors > 1)} during collection"
    if option.fixtures:
        _list_fixtures(session)
        return ExitCode.OK, ""
    if not option.collect_only:
        runner.run(items)
    if session.shouldstop:
        return ExitCode.INTERRUPTED, f"Interrupted: {session.shouldstop}"
    if session.testsfailed or session.shouldfail:
        return ExitCode.TESTS_FAILED, session.shouldfail or ""
    return ExitCode.OK if items else ExitCode.NO_TESTS_COLLECTED, ""


def _list_fixtures(session: Session) -> None:
    for node in dict.fromkeys([session, *[node for item in session.items for node in item.listchain()]]):
        for name, definition in node.fixtures.items():
            if not name.startswith("_"):
                session.terminal.line(f"{name} [{definition.scope} scope] -- {node.nodeid or 'built in'}")
                if text := inspect.getdoc(definition.function):
                    session.terminal.line("    " + text.partition("\n")[0])
