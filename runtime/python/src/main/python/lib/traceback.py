"""Tracebacks as text."""

from __future__ import annotations

import sys

import _core


class FrameSummary:
    def __init__(self, filename: str, lineno: int, name: str, line: str | None = None) -> None:
        self.filename, self.lineno, self.name = filename, lineno, name
        self.line = (line or _core.source_line(filename, lineno) or "").strip()

    def __getitem__(self, place: Any) -> Any:
        return (self.filename, self.lineno, self.name, self.line)[place]

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list):
    def format(self) -> list[str]:
        return format_list(self)


def format_list(extracted_list: Iterable) -> list[str]:
    return [
        f'  File "{file}", line {number}, in {name}\n' + (f"    {line}\n" if line else "")
        for file, number, name, line in extracted_list
    ]


def walk_tb(tb: Any) -> Iterator[tuple]:
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def _summary(frames: Iterable[tuple], limit: int | None) -> StackSummary:
    found = [FrameSummary(frame.f_code.co_filename, number, frame.f_code.co_name) for frame, number in frames]
    return StackSummary(
        found if limit is None or limit == len(found) else found[:limit] if limit >= 0 else found[limit:]
    )


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    return _summary(walk_tb(tb), limit)


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def extract_stack(f: Any = None, limit: int | None = None) -> StackSummary:
    frame, frames = f or sys._getframe(1), []
    while frame is not None:
        frames.insert(0, (frame, frame.f_lineno))
        frame = frame.f_back
    return _summary(frames, limit and -limit)


def format_stack(f: Any = None, limit: int | None = None) -> list[str]:
    return extract_stack(f or sys._getframe(1), limit).format()


def _print(lines: list[str], file: Any) -> None:
    (file or sys.stderr).write("".join(lines))


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    _print(format_stack(f or sys._getframe(1), limit), file)


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    _print(format_tb(tb, limit), file)


def _syntax_place(error: SyntaxError) -> list[str]:
    lines = [f'  File "{error.filename or "<string>"}", line {error.lineno}\n']
    if error.text is not None:
        whole = error.text.rstrip("\n")
        lines.append(f"    {whole.lstrip()}\n")
        column = (error.offset or 0) - 1 - (len(whole) - len(whole.lstrip()))
        if column >= 0:
            lines.append(f"    {' ' * column}^\n")
    return lines


def format_exception_only(exc: Any, /, value: Any = ...) -> list[str]:
    error = exc if value is ... else value
    kind, text = type(error), str(error)
    name = (
        kind.__qualname__ if kind.__module__ in ("builtins", "__main__") else f"{kind.__module__}.{kind.__qualname__}"
    )
    place = []
    if isinstance(error, SyntaxError) and error.lineno is not None:
        text, place = str(error.msg), _syntax_place(error)
    return [
        *place,
        f"{name}: {text}\n" if text else name + "\n",
        *(f"{note}\n" for note in getattr(error, "__notes__", ())),
    ]


def _report(error: Any, tb: Any, limit: int | None, seen: list | None) -> list[str]:
    lines = []
    if seen is not None and error is not None:
        earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        if earlier is not None and earlier not in seen:
            link = (
                "The above exception was the direct cause of the following exception"
                if error.__cause__
                else "During handling of the above exception, another exception occurred"
            )
            lines = [*_report(earlier, earlier.__traceback__, limit, [*seen, earlier]), f"\n{link}:\n\n"]
    frames = format_tb(tb, limit)
    return lines + ["Traceback (most recent call last):\n"] * bool(frames) + frames + format_exception_only(error)


def format_exception(
    exc: Any, /, value: Any = ..., tb: Any = ..., limit: int | None = None, chain: bool = True
) -> list[str]:
    error = exc if value is ... else value
    # The builtin itself exists only in a program that can make a group.
    if any(kind.__name__ == "BaseExceptionGroup" for kind in type(error).__mro__):
        return _core.format_exception(error).splitlines(True)
    return _report(error, getattr(error, "__traceback__", None) if tb is ... else tb, limit, [error] if chain else None)


def print_exception(
    exc: Any, /, value: Any = ..., tb: Any = ..., limit: int | None = None, file: Any = None, chain: bool = True
) -> None:
    _print(format_exception(exc, value, tb, limit, chain), file)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(*sys.exc_info(), limit, chain))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    _print([format_exc(limit, chain)], file)


class TracebackException:
    """A report that is made at once, and printed later."""

    def __init__(
        self, exc_type: type, exc_value: BaseException, exc_traceback: Any, *, limit: int | None = None
    ) -> None:
        self.exc_type, self.stack, self._text = exc_type, extract_tb(exc_traceback, limit), str(exc_value)
        self._last = format_exception_only(exc_value)
        self._reports = [format_exception(exc_type, exc_value, exc_traceback, limit, chain) for chain in (False, True)]

    @classmethod
    def from_exception(cls, exc: BaseException, **options: Any) -> TracebackException:
        return cls(type(exc), exc, exc.__traceback__, **options)

    def __str__(self) -> str:
        return self._text

    def format_exception_only(self) -> Iterator[str]:
        return iter(self._last)

    def format(self, *, chain: bool = True) -> Iterator[str]:
        return iter(self._reports[bool(chain)])

    def print(self, *, file: Any = None, chain: bool = True) -> None:
        _print(self._reports[bool(chain)], file)
