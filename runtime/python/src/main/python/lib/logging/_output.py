"""Levels, records, formatters, filters and handlers."""

from __future__ import annotations

import sys
import time
import traceback
from collections.abc import Mapping

import _process

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"
_numbers = {
    "CRITICAL": CRITICAL,
    "FATAL": CRITICAL,
    "ERROR": ERROR,
    "WARN": WARNING,
    "WARNING": WARNING,
    "INFO": INFO,
    "DEBUG": DEBUG,
    "NOTSET": NOTSET,
}
_names = {number: name for name, number in _numbers.items() if name != "FATAL"}


def addLevelName(level: int, levelName: str) -> None:
    _names[level], _numbers[levelName] = levelName, level


def getLevelName(level: int | str) -> int | str:
    return _names.get(level, _numbers.get(level, f"Level {level}"))


def getLevelNamesMapping() -> dict:
    return dict(_numbers)


def _level_number(level: int | str) -> int:
    if not isinstance(level, int) and level not in _numbers:
        raise ValueError(f"Unknown level: {level!r}")
    return _numbers.get(level, level)


def _clock() -> Any:
    try:
        import _clock
    except ImportError:
        return None
    return _clock


_CLOCK = _clock()


class LogRecord:
    def __init__(
        self,
        name: str,
        level: int,
        pathname: str,
        lineno: int,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        sinfo: str | None = None,
    ) -> None:
        self.name, self.msg = name, msg
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], Mapping) and args[0] else args
        self.levelname, self.levelno, self.pathname = getLevelName(level), level, pathname
        self.filename = pathname.rpartition("/")[2]
        self.module = self.filename.removesuffix(".py")
        self.exc_info, self.exc_text, self.stack_info, self.lineno, self.funcName = exc_info, None, sinfo, lineno, func
        if _CLOCK is not None:
            now = _CLOCK.wall()
            self.created, self.msecs, self.relativeCreated = (
                now / 10**9,
                float(now // 10**6 % 1000),
                _CLOCK.elapsed() / 1e6,
            )
        self.thread, self.threadName, self.processName, self.process = 1, "MainThread", "MainProcess", _process.getpid()

    def getMessage(self) -> str:
        return str(self.msg) % self.args if self.args else str(self.msg)

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'


class _Style:
    """Subclasses of Formatter commonly change `_style._fmt`."""

    def __init__(self, fmt: str) -> None:
        self._fmt = fmt


class Formatter:
    converter = staticmethod(time.localtime)
    default_time_format, default_msec_format = "%Y-%m-%d %H:%M:%S", "%s,%03d"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: dict | None = None,
    ) -> None:
        usual = {"%": "%(message)s", "{": "{message}", "$": "${message}"}
        if style not in usual:
            raise ValueError("Style must be one of: %,{,$")
        self._fmt, self.datefmt, self._syntax, self._defaults = fmt or usual[style], datefmt, style, defaults or {}

        self._style = _Style(self._fmt)

    def usesTime(self) -> bool:
        return "asctime" in self._style._fmt

    def formatException(self, ei: tuple) -> str:
        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    @staticmethod
    def _stack_text(frame: Any) -> str:
        return "Stack (most recent call last):\n" + "".join(traceback.format_stack(frame)).rstrip()

    def formatTime(self, record: LogRecord, datefmt: str | None = None) -> str:
        convert = self.__dict__.get("converter") or type(self).converter
        text = time.strftime(datefmt or self.default_time_format, convert(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatMessage(self, record: LogRecord) -> str:
        template, values = self._style._fmt, {**self._defaults, **record.__dict__}
        try:
            if self._syntax == "$":
                from string import Template

                return Template(template).substitute(values)
            return template % values if self._syntax == "%" else template.format(**values)
        except KeyError as absent:
            raise ValueError(f"Formatting field not found in record: {absent}") from None

    def format(self, record: LogRecord) -> str:
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        if record.exc_info and not record.exc_text:
            record.exc_text = self.formatException(record.exc_info)
        for extra in (record.exc_text, record.stack_info and self.formatStack(record.stack_info)):
            if extra:
                text = text.removesuffix("\n") + "\n" + extra
        return text


class Filter:
    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: LogRecord) -> bool:
        return not self.name or (record.name + ".").startswith(self.name + ".")


class Filterer:
    def __init__(self) -> None:
        self.filters = []

    def addFilter(self, filter: Any) -> None:
        self.filters += [filter] * (filter not in self.filters)

    def removeFilter(self, filter: Any) -> None:
        self.filters = [kept for kept in self.filters if kept != filter]

    def filter(self, record: LogRecord) -> bool:
        return all(getattr(test, "filter", test)(record) for test in self.filters)


class Handler(Filterer):
    def __init__(self, level: int | str = NOTSET) -> None:
        super().__init__()
        self.level, self.formatter, self.name = _level_number(level), None, None

    def setLevel(self, level: int | str) -> None:
        self.level = _level_number(level)

    def setFormatter(self, fmt: Formatter | None) -> None:
        self.formatter = fmt

    def set_name(self, name: str) -> None:
        self.name = name

    def get_name(self) -> str | None:
        return self.name

    def format(self, record: LogRecord) -> str:
        return (self.formatter or Formatter()).format(record)

    def emit(self, record: LogRecord) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def flush(self) -> None:
        pass

    def close(self) -> None:
        self.flush()

    acquire = release = createLock = flush

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({getLevelName(self.level)})>"

    def handle(self, record: LogRecord) -> bool:
        wanted = self.filter(record)
        if wanted:
            self.emit(record)
        return wanted

    def handleError(self, record: LogRecord) -> None:
        sys.stderr.write(
            f"--- Logging error ---\n{traceback.format_exc()}Message: {record.msg!r}\nArguments: {record.args}\n"
        )


class NullHandler(Handler):
    def emit(self, record: LogRecord) -> None:
        pass


class StreamHandler(Handler):
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        super().__init__()
        self.stream = sys.stderr if stream is None else stream

    def flush(self) -> None:
        if hasattr(self.stream, "flush"):
            self.stream.flush()

    def __repr__(self) -> str:
        name = getattr(self, "baseFilename", None) or getattr(self.stream, "name", "")
        return f"<{type(self).__name__} {f'{name} ' if name else ''}({getLevelName(self.level)})>"

    def setStream(self, stream: Any) -> Any:
        old, self.stream = self.stream, stream
        return old

    def emit(self, record: LogRecord) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except Exception:
            self.handleError(record)


class FileHandler(StreamHandler):
    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        import os.path

        import _lookup

        super().__init__()
        self.baseFilename, self.mode, self.encoding, self.errors = os.path.abspath(filename), mode, encoding, errors
        self.stream = None if delay else self._open()

    def _open(self) -> Any:
        import _open

        return _open.open(self.baseFilename, self.mode, -1, self.encoding, self.errors)

    def emit(self, record: LogRecord) -> None:
        self.stream = self.stream or self._open()
        super().emit(record)

    def close(self) -> None:
        if self.stream is not None:
            self.stream.close()
        self.stream, self.mode = None, "a"
