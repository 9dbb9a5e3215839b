"""Shows where an exception came from, in each style of --tb."""

from __future__ import annotations

import linecache
import os
import re
import traceback

from _pytest.expecting import ExceptionInfo, short_repr
from _pytest.nodes import Item, Node

_RUNNER = "<joulebox>/_pytest/", "<joulebox>/pytest", "<joulebox>/importlib/"
_STRINGS_AND_COMMENTS = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|#.*""")
_MOST_LINES_OF_A_STATEMENT = 30
_MOST_ENTRIES = 40


def width() -> int:
    columns = os.environ.get("COLUMNS", "")
    return int(columns) if columns.isdecimal() and int(columns) >= 40 else 80


class Entry:
    def __init__(self, frame: Any, line: int, config: Any) -> None:
        code = frame.f_code
        self.name, self.line, self.place = code.co_name, line, f"{config.shown(code.co_filename)}:{line}"
        lines = linecache.getlines(code.co_filename)
        start = line if code.co_name == "<module>" else min(code.co_firstlineno, line)
        self.before, self.statement = lines[start - 1 : line - 1], _statement(lines[line - 1 :])
        self.is_hidden = (
            code.co_filename.startswith(_RUNNER)
            or "__unittest" in frame.f_globals
            or any(text.strip() == "__tracebackhide__ = True" for text in self.before)
        )

    def long(self, message: list[str]) -> list[str]:
        lines = [text.rstrip() for text in self.before + self.statement] or ["???"]
        margin, at = min(_indent(text) for text in lines if text), len(self.before)
        shown = [(">   " if number == at else "    ") + text[margin:] for number, text in enumerate(lines)]
        depth = _indent(lines[min(at, len(lines) - 1)]) - margin
        return shown + ["E   " + " " * depth + text for text in message]

    def short(self, message: list[str]) -> list[str]:
        margin = min((_indent(text) for text in self.statement if text.strip()), default=0)
        lines = ["    " + text[margin:].rstrip() for text in self.statement]
        return [f"{self.place}: in {self.name}", *lines, *["E   " + text for text in message]]


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _statement(lines: list[str]) -> list[str]:
    depth = 0
    for at, text in enumerate(lines[:_MOST_LINES_OF_A_STATEMENT]):
        code = _STRINGS_AND_COMMENTS.sub("", text).rstrip()
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        if depth <= 0 and not code.endswith("\\"):
            return lines[: at + 1]
    return lines[:1]


def _entries(error: BaseException, config: Any) -> list[Entry]:
    frames = list(traceback.walk_tb(error.__traceback__))
    if len(frames) > 2 * _MOST_ENTRIES:
        # Runaway recursion: each line is shown once.
        frames = list({(frame.f_code, line): (frame, line) for frame, line in frames}.values())
    entries = [Entry(frame, line, config) for frame, line in frames]
    if config.option.full_trace:
        return entries
    entries = [entry for entry in entries if not entry.is_hidden]
    # The library's frames above the first of the project's are those of decorators, such as mock.patch.
    return entries[next((at for at, entry in enumerate(entries) if entry.statement), 0) :]


def place(error: BaseException, node: Node) -> str:
    if entries := _entries(error, node.config):
        return entries[-1].place
    return node.config.shown(node.path) + (f":{node.location[1] + 1}" if isinstance(node, Item) else "")


def render(error: BaseException, node: Node) -> str:
    if not getattr(error, "pytrace", True):
        return str(error)
    style = node.config.option.tb
    if style == "native":
        tb = error.__traceback__
        while tb and tb.tb_frame.f_code.co_filename.startswith(_RUNNER):
            tb = tb.tb_next
        return "".join(traceback.format_exception(type(error), error, tb)).rstrip()
    if style == "auto" and not isinstance(node, Item):
        style = "short"
    return "\n".join(_chain(error, node, style, set()))


def _chain(error: BaseException, node: Node, style: str, seen: set[int]) -> list[str]:
    seen.add(id(error))
    lines = []
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if earlier is not None and id(earlier) not in seen:
        link = "During handling of the above exception, another exception occurred:"
        if earlier is error.__cause__:
            link = "The above exception was the direct cause of the following exception:"
        lines += [*_chain(earlier, node, style, seen), "", link]
    lines += _one(error, node, style)
    members = getattr(error, "exceptions", ())
    for at, member in enumerate(members if isinstance(members, tuple) else (), 1):
        if isinstance(member, BaseException) and id(member) not in seen:
            lines += ["", f"Exception {at} of the group:", *_chain(member, node, "short", seen)]
    return lines


def _one(error: BaseException, node: Node, style: str) -> list[str]:
    entries, message = _entries(error, node.config), ExceptionInfo(error).exconly(tryshort=True).split("\n")
    lines, was_long = [], False
    for entry in entries:
        is_last = entry is entries[-1]
        is_long = bool(entry.statement) and (style == "long" or (style == "auto" and (is_last or not lines)))
        if lines and (is_long or was_long):
            lines.append("_ " * (width() // 2))
        if is_long:
            lines += ["", *_arguments(entry, node), *entry.long(message if is_last else []), ""]
            lines.append(f"{entry.place}: {type(error).__name__ if is_last else ''}")
        else:
            lines += entry.short(message if is_last else [])
        was_long = is_long
    return lines or ["E   " + text for text in message]


def _arguments(entry: Entry, node: Node) -> list[str]:
    """A translated frame does not keep its variables, but those that the test was given are known."""
    if not isinstance(node, Item) or entry.name != node.originalname:
        return []
    lines = [f"{name} = {short_repr(node.funcargs[name])}" for name in node.argnames if name in node.funcargs]
    return lines and ([", ".join(lines)] if len(", ".join(lines)) < width() else lines) + [""]
