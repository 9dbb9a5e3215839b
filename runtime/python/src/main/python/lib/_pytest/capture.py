"""Captures the standard streams, for the report of a failure and for capsys."""

from __future__ import annotations

import collections
import contextlib
import io
import os
import sys

CaptureResult = collections.namedtuple("CaptureResult", ["out", "err"])


class _Sink(io.BytesIO):
    name, echo = "<captured>", None

    def write(self, data: bytes) -> int:
        if self.echo:
            self.echo.write(bytes(data).decode("utf-8", "replace"))
        return super().write(data)

    def close(self) -> None:
        """Code under test may close its output, and later tests still print."""

    def take(self) -> bytes:
        data = self.getvalue()
        self.seek(0)
        self.truncate()
        return data


class _NoInput(io.TextIOBase):
    encoding = "utf-8"
    buffer = property(lambda self: self)

    def read(self, size: int = -1) -> str:
        raise OSError("pytest: reading from stdin while output is captured!  Consider using `-s`.")

    readline = readlines = __next__ = read


class Streams:
    """Stands in for sys.stdout and sys.stderr between start and stop."""

    def __init__(self, echoes: bool = False) -> None:
        self.sinks = _Sink(), _Sink()
        self.files = [io.TextIOWrapper(sink, "utf-8", "replace", "", write_through=True) for sink in self.sinks]
        if echoes:
            self.sinks[0].echo, self.sinks[1].echo = sys.stdout, sys.stderr

    def start(self) -> None:
        self.saved = sys.stdout, sys.stderr
        sys.stdout, sys.stderr = self.files

    def stop(self) -> None:
        sys.stdout, sys.stderr = self.saved


class SessionCapture:
    def __init__(self, method: str) -> None:
        self.real, self._input = (sys.stdout, sys.stderr), sys.stdin
        self.streams = None if method == "no" else Streams(method == "tee-sys")
        if self.streams:
            self.streams.start()
            sys.stdin = _NoInput()

    def stop(self) -> None:
        (sys.stdout, sys.stderr), sys.stdin = self.real, self._input

    @contextlib.contextmanager
    def released(self) -> Iterator[None]:
        held, (sys.stdout, sys.stderr) = (sys.stdout, sys.stderr), self.real
        try:
            yield
        finally:
            sys.stdout, sys.stderr = held

    def sections(self, when: str) -> list[tuple[str, str]]:
        """Takes what was written since the last call."""
        texts = [sink.take().decode("utf-8", "replace") for sink in self.streams.sinks] if self.streams else []
        return [(f"Captured {name} {when}".strip(), text) for name, text in zip(("stdout", "stderr"), texts) if text]


class CaptureFixture:
    """For capfd it also takes what reaches the descriptors by other ways: streams that were kept, and os.write."""

    def __init__(self, session: SessionCapture, is_binary: bool, has_descriptors: bool) -> None:
        self._session, self._is_binary, self._has_descriptors = session, is_binary, has_descriptors
        self._streams = Streams()

    def __class_getitem__(cls, item: Any) -> type:
        return cls

    def _write(self, descriptor: int, data: bytes) -> int:
        if descriptor in (1, 2):
            return self._streams.sinks[descriptor - 1].write(data)
        return self._saved[0](descriptor, data)

    def start(self) -> None:
        self._streams.start()
        if self._has_descriptors:
            self._saved = os.write, sys.__stdout__, sys.__stderr__
            os.write, (sys.__stdout__, sys.__stderr__) = self._write, self._streams.files
            for outer, own in zip(self._outer_sinks(), self._streams.sinks):
                outer.write = own.write

    def _outer_sinks(self) -> Sequence[_Sink]:
        return self._session.streams.sinks if self._session.streams else ()

    def stop(self) -> None:
        self._streams.stop()
        if self._has_descriptors:
            os.write, sys.__stdout__, sys.__stderr__ = self._saved
            for outer in self._outer_sinks():
                del outer.write

    def close(self) -> None:
        self.stop()
        for sink, file in zip(self._streams.sinks, (sys.stdout, sys.stderr)):
            file.write(sink.take().decode("utf-8", "replace"))

    def readouterr(self) -> CaptureResult:
        taken = [sink.take() for sink in self._streams.sinks]
        return CaptureResult(*(taken if self._is_binary else [data.decode("utf-8", "replace") for data in taken]))

    @contextlib.contextmanager
    def disabled(self) -> Iterator[None]:
        self.stop()
        try:
            with self._session.released():
                yield
        finally:
            self.start()
