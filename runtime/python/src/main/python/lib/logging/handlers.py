"""Handlers that rotate files or buffer records."""

from __future__ import annotations

import copy
import os
from logging import ERROR, FileHandler, Handler, LogRecord


class RotatingFileHandler(FileHandler):
    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def doRollover(self) -> None:
        import _tree

        self.close()
        names = [self.baseFilename, *(f"{self.baseFilename}.{number + 1}" for number in range(self.backupCount))]
        for older, newer in zip(names[::-1], names[-2::-1]):
            if os.path.exists(newer):
                _tree.rename(newer, older)
        self.stream = self._open()

    def emit(self, record: LogRecord) -> None:
        self.stream = self.stream or self._open()
        if 0 < self.maxBytes <= self.stream.tell() + len(self.format(record)) + 1:
            self.doRollover()
        super().emit(record)


class MemoryHandler(Handler):
    def __init__(self, capacity: int, flushLevel: int = ERROR, target: Handler | None = None) -> None:
        super().__init__()
        self.capacity, self.flushLevel, self.target, self.buffer = capacity, flushLevel, target, []

    def setTarget(self, target: Handler) -> None:
        self.target = target

    def emit(self, record: LogRecord) -> None:
        self.buffer.append(record)
        if len(self.buffer) >= self.capacity or record.levelno >= self.flushLevel:
            self.flush()

    def flush(self) -> None:
        while self.target and self.buffer:
            self.target.handle(self.buffer.pop(0))


class QueueHandler(Handler):
    def __init__(self, queue: Any) -> None:
        super().__init__()
        self.queue = queue

    def prepare(self, record: LogRecord) -> LogRecord:
        text, flat = self.format(record), copy.copy(record)
        flat.__dict__.update(message=text, msg=text, args=None, exc_info=None, exc_text=None, stack_info=None)
        return flat

    def enqueue(self, record: LogRecord) -> None:
        self.queue.put_nowait(record)

    def emit(self, record: LogRecord) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)
