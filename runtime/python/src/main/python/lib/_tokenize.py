"""Splits Python source into tokens."""

from __future__ import annotations

import re
import token

_DIGITS = r"\d(?:_?\d)*"
_TOKEN = re.compile(
    r"[ \t\f]*(?:(?P<COMMENT>#[^\r\n]*)|(?P<end>\r?\n|\Z)|(?P<join>\\\r?\n)"
    r"|(?i:fr?|rf)(?P<FSTRING_START>'''|\"\"\"|['\"])|(?i:[rbu]|br|rb)?(?P<STRING>'''|\"\"\"|['\"])"
    rf"|(?P<NUMBER>0[xXoObB]\w+|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?[jJ]?)"
    r"|(?P<NAME>\w+)|(?P<OP>\.\.\.|->|(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=?|.))"
)
_NAMED_CHARACTER = re.compile(r"\\N\{[^}]*\}")


class _Reader:
    def __init__(self, readline: Callable, encoding: str | None) -> None:
        self.readline, self.encoding, self.number, self.depth = readline, encoding, 0, 0

    def next_line(self) -> str:
        self.number += 1
        try:
            text = self.readline()
        except StopIteration:
            text = ""
        self.line, self.at = text.decode(self.encoding) if self.encoding and text else text, 0
        return self.line

    def fail(self, message: str, kind: type = SyntaxError) -> None:
        raise kind(message, ("<string>", self.number, 0, self.line))

    def take(self, kind: int, end: int) -> tuple:
        start, self.at = self.at, end
        return kind, self.line[start:end], (self.number, start), (self.number, end), self.line

    def peek(self) -> re.Match:
        found = _TOKEN.match(self.line, self.at)
        self.at = found.end() - len(found[0].lstrip(" \t\f"))
        return found

    def line_end(self, kind: int, found: re.Match) -> tuple:
        return kind, found["end"], (self.number, self.at), (self.number, max(found.end(), self.at + 1)), self.line

    def statements(self) -> Iterator[tuple]:
        indents, in_statement = [0], False
        while line := self.next_line():
            rest = line.lstrip(" \t\f")
            at = len(line) - len(rest)
            if not in_statement and rest[:1] not in "#\r\n":
                width = len(line[:at].expandtabs())
                if width > indents[-1]:
                    indents.append(width)
                    yield self.take(token.INDENT, at)
                while width < indents[-1]:
                    indents.pop()
                    if width > indents[-1]:
                        self.fail("unindent does not match any outer indentation level", IndentationError)
                    yield token.DEDENT, "", (self.number, at), (self.number, at), line
            while (found := self.peek()).lastgroup not in ("end", "join"):
                in_statement |= found.lastgroup != "COMMENT"
                yield from self.word(found)
            if found.lastgroup == "end":
                ends = in_statement and not self.depth
                in_statement &= not ends
                yield self.line_end(token.NEWLINE if ends else token.NL, found)
        if in_statement:
            self.fail("unexpected EOF in multi-line statement")
        for kind in [token.DEDENT] * (len(indents) - 1) + [token.ENDMARKER]:
            yield kind, "", (self.number, 0), (self.number, 0), ""

    def word(self, found: re.Match) -> Iterator[tuple]:
        kind = found.lastgroup
        first = self.take(getattr(token, kind), found.end())
        if kind == "OP":
            self.depth = max(self.depth + (first[1] in "([{") - (first[1] in ")]}"), 0)
        yield self.string(first, found[kind]) if kind == "STRING" else first
        if kind == "FSTRING_START":
            yield from self.template(found[kind], "r" in first[1].lower(), False)
            yield self.take(token.FSTRING_END, self.at + len(found[kind]))

    def string(self, opening: tuple, quote: str) -> tuple:
        kind, text, start, _, lines = opening
        closing = re.compile(rf"(?s:\\.|[^\\])*?{quote}")
        while not (closed := closing.match(self.line, self.at)):
            text += self.line[self.at :]
            self.continue_string(quote, "string", start[0])
            lines += self.line
        self.at = closed.end()
        return kind, text + closed[0], start, (self.number, self.at), lines

    def continue_string(self, quote: str, kind: str, first: int) -> None:
        if (len(quote) == 1 and not self.line.rstrip("\r\n").endswith("\\")) or not self.next_line():
            self.fail(f"unterminated {kind} literal (detected at line {first})")

    def template(self, quote: str, is_raw: bool, is_format: bool) -> Iterator[tuple]:
        """Reads the text and the fields of an f-string up to its quote, or of a field's format up to its brace."""
        while True:
            start, text, lines = (self.number, self.at), "", self.line
            while (char := self.line[self.at : self.at + 1]) not in ("{", "}"):
                if self.line.startswith(quote, self.at):
                    break
                if not char:
                    self.continue_string(quote, "f-string", start[0])
                    lines += self.line
                    continue
                named = None if is_raw else _NAMED_CHARACTER.match(self.line, self.at)
                escapes = char == "\\" and self.line[self.at + 1 : self.at + 2] not in "{}"
                part = named[0] if named else self.line[self.at : self.at + 1 + escapes]
                text, self.at = text + part, self.at + len(part)
                if named:
                    char = ""
                    break
            is_doubled = char in ("{", "}") and not is_format and self.line.startswith(2 * char, self.at)
            if text or is_doubled or (is_format and char == "}"):
                yield token.FSTRING_MIDDLE, text + char * is_doubled, start, (self.number, self.at + is_doubled), lines
            if is_doubled:
                self.at += 2
            elif char == "{":
                yield from self.field(quote, is_raw)
            elif char and (char == "}") != is_format:
                self.fail("f-string: expecting '}'" if is_format else "f-string: single '}' is not allowed")
            elif char:
                return

    def field(self, quote: str, is_raw: bool) -> Iterator[tuple]:
        yield self.take(token.OP, self.at + 1)
        depth = self.depth
        while (found := self.peek())["OP"] not in ("}", ":", ":=") or self.depth > depth:
            if found.lastgroup not in ("end", "join"):
                yield from self.word(found)
                continue
            if found.lastgroup == "end":
                yield self.line_end(token.NL, found)
            if not self.next_line():
                self.fail("unexpected EOF in multi-line statement")
        if found["OP"] != "}":
            yield self.take(token.OP, self.at + 1)
            yield from self.template(quote, is_raw, True)
        yield self.take(token.OP, self.at + 1)


def TokenizerIter(readline: Callable, *, extra_tokens: bool, encoding: str | None = None) -> Iterator[tuple]:
    return _Reader(readline, encoding).statements()
