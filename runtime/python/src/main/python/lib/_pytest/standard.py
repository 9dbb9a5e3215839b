"""The fixtures that every test may ask for."""

from __future__ import annotations

import re
import warnings

from _pytest.capture import CaptureFixture
from _pytest.expecting import WarningsRecorder
from _pytest.fixtures import Definition
from _pytest.logging import LogCaptureFixture
from _pytest.monkeypatch import MonkeyPatch
from _pytest.temporary import LocalPath, TempPathFactory


def _capturing(is_binary: bool, has_descriptors: bool) -> Callable:
    def capture(request: Any) -> CaptureFixture:
        """What the test writes to stdout and stderr."""
        fixture = CaptureFixture(request.session.capture, is_binary, has_descriptors)
        fixture.start()
        request.addfinalizer(fixture.close)
        return fixture

    return capture


def _logging() -> Any:
    import logging

    return logging


def caplog(request: Any) -> Iterator[LogCaptureFixture]:
    """The log records of the test."""
    fixture = LogCaptureFixture(request.session.logs, _logging())
    with fixture.undo:
        yield fixture


def monkeypatch() -> Iterator[MonkeyPatch]:
    """Changes attributes, items and the environment until the test ends."""
    with MonkeyPatch.context() as patch:
        yield patch


def _new_mocker() -> Any:
    from pytest_mock import MockerFixture

    return MockerFixture()


def mocker(request: Any) -> Any:
    """The patches of unittest.mock, which are undone at the end."""
    fixture = _new_mocker()
    request.addfinalizer(fixture.stopall)
    return fixture


def recwarn() -> Iterator[WarningsRecorder]:
    """The warnings of the test."""
    with WarningsRecorder() as recorder:
        warnings.simplefilter("default")
        yield recorder


def tmp_path(request: Any, tmp_path_factory: TempPathFactory) -> Any:
    """An empty folder of the test's own."""
    return tmp_path_factory.mktemp(re.sub(r"\W", "_", request.node.name)[:30])


def define(session: Any) -> None:
    config, factory = session.config, TempPathFactory(session.config)
    for_a_test = {
        "capsys": _capturing(False, False),
        "capsysbinary": _capturing(True, False),
        "capfd": _capturing(False, True),
        "capfdbinary": _capturing(True, True),
        "caplog": caplog,
        "monkeypatch": monkeypatch,
        "mocker": mocker,
        "recwarn": recwarn,
        "tmp_path": tmp_path,
        "tmpdir": lambda tmp_path: LocalPath(tmp_path),
        "record_property": lambda request: lambda name, value: request.node.user_properties.append((name, value)),
    }
    for_the_session = {
        "tmp_path_factory": lambda: factory,
        "pytestconfig": lambda: config,
        "cache": lambda: config.cache,
        "doctest_namespace": lambda: {},
    }
    for scope, functions in ("function", for_a_test), ("session", for_the_session):
        for name, function in functions.items():
            Definition(session, name, function, scope)
    for scope in "class", "module", "package", "session":
        Definition(session, scope + "_mocker", mocker, scope)
