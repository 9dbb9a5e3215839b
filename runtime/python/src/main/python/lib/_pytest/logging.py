"""Captures log records. It never imports logging itself, so that a project without logs does not compile it."""

from __future__ import annotations

import contextlib
import sys

from _pytest.outcomes import UsageError


def _handler(logging: Any, pattern: str, dates: str, write: Callable) -> Any:
    class Handler(logging.Handler):
        def emit(self, record: Any) -> None:
            # A call whose arguments do not fit its message raises here, and fails the test.
            write(record, self.format(record) + "\n")

    handler = Handler()
    handler.setFormatter(logging.Formatter(pattern, dates))
    return handler


class SessionLogs:
    def __init__(self, session: Any) -> None:
        self.session, self.handlers, self.when = session, [], "setup"
        # The records of each step of the current test, and their text: that for caplog, which may clear it, and all.
        self.records, self.text, self._shown = {}, [], []

    def _setting(self, name: str) -> str:
        config = self.session.config
        return getattr(config.option, name, None) or config.getini(name)

    def _keep(self, record: Any, text: str) -> None:
        self.records[self.when].append(record)
        self.text.append(text)
        self._shown.append(text)

    def attach(self) -> None:
        logging = sys.modules.get("logging")
        if logging is None or "no:logging" in self.session.config.option.plugins:
            return
        if not self.handlers:
            pattern, dates = self._setting("log_format"), self._setting("log_date_format")
            self._add(_handler(logging, pattern, dates, self._keep), self._setting("log_level"))
            if self.session.config.option.log_cli_level or self._setting("log_cli"):
                pattern, dates = (
                    self._setting("log_cli_format") or pattern,
                    self._setting("log_cli_date_format") or dates,
                )
                live = _handler(logging, pattern, dates, lambda _, text: self.session.terminal.write_line(text[:-1]))
                self._add(live, self._setting("log_cli_level") or self._setting("log_level"))
        for handler in self.handlers:
            logging.root.addHandler(handler)

    def _add(self, handler: Any, level: str) -> None:
        self.handlers.append(handler)
        if level:
            try:
                handler.setLevel(int(level) if level.isdecimal() else level.upper())
            except ValueError:
                raise UsageError(f"'{level}' is not the name of a level of logging") from None
            root = sys.modules["logging"].root
            root.setLevel(min(root.level, handler.level))

    @contextlib.contextmanager
    def during(self, when: str) -> Iterator[None]:
        if when == "setup":
            self.records = {}
        self.when, self.records[when], self.text, self._shown = when, [], [], []
        self.attach()
        try:
            yield
        finally:
            for handler in self.handlers:
                sys.modules["logging"].root.removeHandler(handler)

    def sections(self, when: str) -> list[tuple[str, str]]:
        return [(f"Captured log {when}", "".join(self._shown))] if self._shown else []


class LogCaptureFixture:
    def __init__(self, logs: SessionLogs, logging: Any) -> None:
        logs.attach()
        self._logs, self._logging, self.handler, self.undo = logs, logging, logs.handlers[0], contextlib.ExitStack()

    records = property(lambda self: self.get_records(self._logs.when))
    text = property(lambda self: "".join(self._logs.text))
    messages = property(lambda self: [record.getMessage() for record in self.records])
    record_tuples = property(lambda self: [(each.name, each.levelno, each.getMessage()) for each in self.records])

    def get_records(self, when: str) -> list:
        return self._logs.records.get(when, [])

    def clear(self) -> None:
        self.records.clear()
        self._logs.text.clear()

    def set_level(self, level: int | str, logger: str | None = None) -> None:
        self.undo.enter_context(self.at_level(level, logger))

    @contextlib.contextmanager
    def at_level(self, level: int | str, logger: str | None = None) -> Iterator[None]:
        chosen = self._logging.getLogger(logger)
        before = chosen.level, self.handler.level, chosen.manager.disable
        chosen.setLevel(level)
        self.handler.setLevel(level)
        self._logging.disable(min(before[2], max(chosen.level - 10, 0)))
        try:
            yield
        finally:
            chosen.setLevel(before[0])
            self.handler.setLevel(before[1])
            self._logging.disable(before[2])

    @contextlib.contextmanager
    def filtering(self, filter_: Any) -> Iterator[None]:
        self.handler.addFilter(filter_)
        try:
            yield
        finally:
            self.handler.removeFilter(filter_)
