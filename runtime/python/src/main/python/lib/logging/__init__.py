"""Loggers. A record carries the time only if the program sets a format or could otherwise show it."""

from __future__ import annotations

import sys
from logging._output import (
    BASIC_FORMAT,
    CRITICAL,
    DEBUG,
    ERROR,
    INFO,
    NOTSET,
    WARNING,
    FileHandler,
    Filter,
    Filterer,
    Formatter,
    Handler,
    LogRecord,
    NullHandler,
    StreamHandler,
    _level_number,
    addLevelName,
    getLevelName,
    getLevelNamesMapping,
)

FATAL, WARN = CRITICAL, WARNING
_loggers = {}
_disabled_up_to = NOTSET


class _Shortcuts:
    def debug(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.log(DEBUG, msg, *args, **kwargs)

    def info(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.log(INFO, msg, *args, **kwargs)

    def warning(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.log(WARNING, msg, *args, **kwargs)

    def error(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.log(ERROR, msg, *args, **kwargs)

    def critical(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.log(CRITICAL, msg, *args, **kwargs)

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    warn, fatal = warning, critical


def _caller(stacklevel: int) -> Any:
    frame = sys._getframe(1)
    while frame.f_back is not None:
        if frame.f_globals.get("__name__") != __name__:
            stacklevel -= 1
            if stacklevel <= 0:
                break
        frame = frame.f_back
    return frame


class Logger(Filterer, _Shortcuts):
    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__()
        self.name, self.level, self.handlers = name, _level_number(level), []
        self.parent, self.propagate, self.disabled = None, True, False

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __deepcopy__(self, memo: dict) -> Logger:
        return self

    def setLevel(self, level: int | str) -> None:
        self.level = _level_number(level)

    def getEffectiveLevel(self) -> int:
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > _disabled_up_to and level >= self.getEffectiveLevel()

    def getChild(self, suffix: str) -> Logger:
        return getLogger(suffix if self is root else f"{self.name}.{suffix}")

    def _reachable(self) -> list[Handler]:
        return self.handlers + (self.parent._reachable() if self.propagate and self.parent else [])

    def hasHandlers(self) -> bool:
        return bool(self._reachable())

    def addHandler(self, hdlr: Handler) -> None:
        if hdlr not in self.handlers:
            self.handlers.append(hdlr)

    def removeHandler(self, hdlr: Handler) -> None:
        if hdlr in self.handlers:
            self.handlers.remove(hdlr)

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if not isinstance(level, int):
            raise TypeError("level must be an integer")
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(
        self,
        level: int,
        msg: Any,
        args: tuple,
        exc_info: Any = None,
        extra: dict | None = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        frame = _caller(stacklevel)
        stack = Formatter._stack_text(frame) if stack_info else None
        self.handle(
            self.makeRecord(
                self.name,
                level,
                frame.f_code.co_filename,
                frame.f_lineno,
                msg,
                args,
                exc_info,
                frame.f_code.co_name,
                extra,
                stack,
            )
        )

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: str,
        lno: int,
        msg: Any,
        args: tuple,
        exc_info: Any,
        func: str | None = None,
        extra: dict | None = None,
        sinfo: str | None = None,
    ) -> LogRecord:
        record = _record_factory(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        for key, value in (extra or {}).items():
            if key in ("message", "asctime", *record.__dict__):
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            setattr(record, key, value)
        return record

    def handle(self, record: LogRecord) -> None:
        if not self.disabled and self.filter(record):
            for handler in self._reachable() or [lastResort]:
                if record.levelno >= handler.level:
                    handler.handle(record)


class RootLogger(Logger):
    pass


class LoggerAdapter(_Shortcuts):
    def __init__(self, logger: Logger, extra: dict | None = None) -> None:
        self.logger, self.extra = logger, extra

    def __getattr__(self, name: str) -> Any:
        return getattr(self.logger, name)

    def process(self, msg: Any, kwargs: dict) -> tuple:
        return msg, {**kwargs, "extra": self.extra}

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.logger.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)


class _LastResort(Handler):
    def emit(self, record: LogRecord) -> None:
        StreamHandler().emit(record)


root = RootLogger("root", WARNING)
lastResort = _LastResort(WARNING)
_logger_class = Logger
_record_factory = LogRecord
_plain_showwarning = None


class PlaceHolder:
    """Stands for a name that only has loggers below it."""


class Manager:
    def __init__(self, rootnode: Logger) -> None:
        self.root, self.loggerDict = rootnode, {}

    disable = property(lambda self: _disabled_up_to)


Logger.root, Logger.manager = root, Manager(root)


def getLogRecordFactory() -> Callable:
    return _record_factory


def setLogRecordFactory(factory: Callable) -> None:
    global _record_factory
    _record_factory = factory


def captureWarnings(capture: bool) -> None:
    global _plain_showwarning
    import warnings

    def show(message: Any, category: type, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
        logger = getLogger("py.warnings")
        if not logger.handlers:
            logger.addHandler(NullHandler())
        logger.warning(warnings.formatwarning(message, category, filename, lineno, line))

    if capture and _plain_showwarning is None:
        _plain_showwarning, warnings.showwarning = warnings.showwarning, show
    elif not capture and _plain_showwarning is not None:
        _plain_showwarning, warnings.showwarning = None, _plain_showwarning


def getLoggerClass() -> type:
    return _logger_class


def setLoggerClass(klass: type) -> None:
    global _logger_class
    _logger_class = klass


def getLogger(name: str | None = None) -> Logger:
    if not name or name == "root":
        return root
    if name not in _loggers:
        made = _loggers[name] = root.manager.loggerDict[name] = _logger_class(name)
        ancestor = name.rpartition(".")[0]
        while ancestor and ancestor not in _loggers:
            root.manager.loggerDict.setdefault(ancestor, PlaceHolder())
            ancestor = ancestor.rpartition(".")[0]
        made.parent = _loggers.get(ancestor, root)
        for other in _loggers.values():
            if other.parent is made.parent and other.name.startswith(name + "."):
                other.parent = made
    return _loggers[name]


def disable(level: int = CRITICAL) -> None:
    global _disabled_up_to
    _disabled_up_to = level


def basicConfig(
    *,
    level: int | str | None = None,
    format: str | None = None,
    datefmt: str | None = None,
    style: str = "%",
    stream: Any = None,
    handlers: Iterable | None = None,
    filename: Any = None,
    filemode: str = "a",
    encoding: str | None = None,
    errors: str | None = None,
    force: bool = False,
) -> None:
    while force and root.handlers:
        root.handlers.pop().close()
    if root.handlers:
        return
    if sum(given is not None for given in (stream, handlers, filename)) > 1:
        raise ValueError("only one of 'stream', 'filename' and 'handlers' may be specified")
    usual = {"{": "{levelname}:{name}:{message}", "$": "${levelname}:${name}:${message}"}.get(style, BASIC_FORMAT)
    if handlers is None:
        handlers = [FileHandler(filename, filemode, encoding, errors=errors) if filename else StreamHandler(stream)]
    for handler in handlers:
        handler.formatter = handler.formatter or Formatter(format or usual, datefmt, style)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)


def makeLogRecord(dict: dict) -> LogRecord:
    record = _record_factory(None, None, "", 0, "", (), None)
    record.__dict__.update(dict)
    return record


def shutdown() -> None:
    for logger in (root, *_loggers.values()):
        for handler in logger.handlers:
            handler.close()


class _ConfiguringRoot(_Shortcuts):
    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        basicConfig()
        root.log(level, msg, *args, **kwargs)


_front = _ConfiguringRoot()
log, debug, info, warning, warn = _front.log, _front.debug, _front.info, _front.warning, _front.warning
error, exception, critical, fatal = _front.error, _front.exception, _front.critical, _front.critical
