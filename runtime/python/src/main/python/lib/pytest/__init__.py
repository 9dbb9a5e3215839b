"""Joulebox's own runner for tests that are written for pytest. docs/python-tests.md says what it supports."""

from __future__ import annotations

from _pytest import VERSION as __version__
from _pytest.approx import approx
from _pytest.cache import Cache
from _pytest.capture import CaptureFixture
from _pytest.config import Config
from _pytest.expecting import ExceptionInfo, WarningsRecorder, deprecated_call, raises, warns
from _pytest.fixtures import FixtureLookupError, FixtureRequest, fixture
from _pytest.hooks import hookimpl
from _pytest.logging import LogCaptureFixture
from _pytest.main import console_main, main
from _pytest.marks import Mark, MarkDecorator, mark, param
from _pytest.monkeypatch import MonkeyPatch
from _pytest.nodes import Class, Function, Item, Module, Session, Stash, StashKey
from _pytest.options import Parser
from _pytest.outcomes import (
    ExitCode,
    PytestCollectionWarning,
    PytestConfigWarning,
    PytestDeprecationWarning,
    PytestReturnNotNoneWarning,
    PytestUnhandledThreadExceptionWarning,
    PytestUnknownMarkWarning,
    PytestUnraisableExceptionWarning,
    PytestWarning,
    UsageError,
    exit,
    fail,
    importorskip,
    skip,
    xfail,
)
from _pytest.parameters import Metafunc
from _pytest.reports import CallInfo, TestReport
from _pytest.temporary import TempPathFactory

version_tuple = tuple(map(int, __version__.split(".")))
yield_fixture = fixture


def register_assert_rewrite(*names: str) -> None:
    """Has done its work before it runs: the translator looks for it."""
