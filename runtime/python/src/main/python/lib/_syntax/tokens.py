"""Splits source into tokens, with the parts of an f-string each on its own."""

from __future__ import annotations

import re
from bisect import bisect_right
from keyword import kwlist

_DIGITS = r"[0-9](?:_?[0-9])*"
_TOKEN = re.compile(
    r"(?:[ \t\f]|\\\n(?!\Z))*+(?:#.*)?(?:(?P<START>(?i:[bf]r|r[bf]|[rbuf])?(?:'''|\"\"\"|['\"]))"
    r"|(?P<NAME>[A-Za-z_\x80-\U0010ffff][0-9A-Za-z_\x80-\U0010ffff]*)"
    r"|(?P<NUMBER>0[xX](?:_?[0-9a-fA-F])+|0[oO](?:_?[0-7])+|0[bB](?:_?[01])+"
    rf"|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?[jJ]?)"
    r"|(?P<NEWLINE>\n|\Z)|(?P<OP>\.\.\.|->|(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=?|.))"
)
_INDENT = re.compile(r"(?:(?:[ \t\f]|\\\n)*+(?:#.*)?(?:\n|\Z))*+([ \t\f]*)")
_STUCK_TO_NUMBER = re.compile(r"(?!and|else|for|i[fns]|not|or)[0-9A-Za-z_]")
_BODIES = {
    quote: re.compile(rf"(?:[^\\{quote[0]}\n]++|\\.?|\\\n{more})*+", re.DOTALL)
    for mark in "'\""
    for quote, more in ((mark, ""), (mark * 3, rf"|\n|{mark}(?!{mark}{mark})"))
}
_KEYWORDS = frozenset(kwlist)
_OPENERS = {")": "(", "]": "[", "}": "{"}
_MOST_BRACKETS = 200
_MOST_INDENTS = 100


class Token:
    """The kind of a keyword or an operator is its text. Any other is a word in capitals."""

    def __init__(self, kind: str, text: str, start: int, end: int) -> None:
        self.kind, self.text, self.start, self.end = kind, text, start, end


class Scanner:
    def __init__(self, source: str, filename: str) -> None:
        self.source, self.filename, self.is_ascii = source, filename, source.isascii()
        self.line_starts = [0, *(found.end() for found in re.finditer("\n", source))]
        self.tokens, self.brackets, self.indents = [], [], [(0, 0)]
        self._scan_lines()

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def column_of(self, offset: int, line: int) -> int:
        """In bytes of UTF-8, as trees have it."""
        start = self.line_starts[line - 1]
        return offset - start if self.is_ascii else len(self.source[start:offset].encode())

    def error(self, message: str, start: int, end: int, kind: type = SyntaxError) -> SyntaxError:
        last = len(self.source) - self.source.endswith("\n")
        start, end = min(start, last), min(end, last)
        line, end_line = self.line_of(start), self.line_of(end)
        begins = self.line_starts[line - 1]
        text = "".join(self.source[begins:].partition("\n")[:2])
        column, end_column = start - begins + 1, end - self.line_starts[end_line - 1] + 1
        return kind(message, (self.filename, line, column, text, end_line, end_column))

    def _add(self, kind: str, start: int, end: int) -> int:
        self.tokens.append(Token(kind, self.source[start:end], start, end))
        return end

    def _scan_lines(self) -> None:
        at = 0
        while (found := _INDENT.match(self.source, at)).end() < len(self.source):
            self._indent(found[1].rpartition("\f")[2], found.end())
            at = self._scan(found.end(), 0)
        self._indent("", len(self.source))
        self._add("END", len(self.source), len(self.source))

    def _indent(self, space: str, at: int) -> None:
        """The order of two indents must not depend on the width of a tab."""
        wide, narrow = len(space.expandtabs()), len(space)
        if wide > self.indents[-1][0]:
            if len(self.indents) == _MOST_INDENTS:
                raise self.error("too many levels of indentation", at, at, IndentationError)
            is_consistent = narrow > self.indents[-1][1]
            self.indents.append((wide, narrow))
            self._add("INDENT", at, at)
        else:
            while wide < self.indents[-1][0]:
                self.indents.pop()
                self._add("DEDENT", at, at)
            if wide != self.indents[-1][0]:
                raise self.error("unindent does not match any outer indentation level", at, at, IndentationError)
            is_consistent = narrow == self.indents[-1][1]
        if not is_consistent:
            raise self.error("inconsistent use of tabs and spaces in indentation", at, at, TabError)

    def _scan(self, at: int, field_depth: int) -> int:
        """Reads a logical line; or, in an f-string's field, up to the colon or the brace at that depth of brackets."""
        source, brackets = self.source, self.brackets
        while True:
            found = _TOKEN.match(source, at)
            kind, at = found.lastgroup, found.end()
            text = found[kind]
            start = at - len(text)
            if kind == "OP":
                if field_depth == len(brackets) > 0 and text[0] in ":}":
                    return start
                if text in "([{)]}\\":
                    self._bracket(text, start)
                kind = text
            elif kind == "NAME":
                if text in _KEYWORDS:
                    kind = text
                elif not text.isascii():
                    text = self._identifier(text, start)
            elif kind == "START":
                at = self._string(text, start, at)
                continue
            elif kind == "NUMBER":
                if _STUCK_TO_NUMBER.match(source, at):
                    raise self.error("invalid decimal literal", at - 1, at - 1)
            elif not brackets:
                return self._add(kind, start, at)
            elif text:
                continue
            else:
                raise self.error(f"'{source[brackets[-1]]}' was never closed", brackets[-1], brackets[-1])
            self.tokens.append(Token(kind, text, start, at))

    def _identifier(self, text: str, start: int) -> str:
        import unicodedata

        for i, char in enumerate(text):
            if not ("a" * (i > 0) + char).isidentifier():
                shown = f"character '{char}' (U+%04X)" if char.isprintable() else "non-printable character U+%04X"
                raise self.error("invalid " + shown % ord(char), start + i, start + i)
        return unicodedata.normalize("NFKC", text)

    def _bracket(self, text: str, at: int) -> None:
        if text == "\\":
            raise self.error("unexpected character after line continuation character", at + 1, at + 1)
        if text not in _OPENERS:
            if len(self.brackets) == _MOST_BRACKETS:
                raise self.error("too many nested parentheses", at, at)
            self.brackets.append(at)
        elif not self.brackets:
            raise self.error(f"unmatched '{text}'", at, at)
        elif (opener := self.source[self.brackets.pop()]) != _OPENERS[text]:
            raise self.error(f"closing parenthesis '{text}' does not match opening parenthesis '{opener}'", at, at)

    def _unterminated(self, quote: str, what: str, start: int, at: int) -> SyntaxError:
        what = "triple-quoted " * (len(quote) > 1) + what
        line = self.line_of(min(at, len(self.source) - 1))
        return self.error(f"unterminated {what} literal (detected at line {line})", start, start)

    def _string(self, opening: str, start: int, at: int) -> int:
        prefix = opening.rstrip("'\"").lower()
        quote = opening[len(prefix) :]
        if "f" in prefix:
            at = self._formatted(self._add("FSTART", start, at), quote, "r" in prefix, 0)
        else:
            at = _BODIES[quote].match(self.source, at).end()
        if not self.source.startswith(quote, at):
            raise self._unterminated(quote, "f-string" if "f" in prefix else "string", start, at)
        return self._add("FEND", at, at + len(quote)) if "f" in prefix else self._add("STRING", start, at + len(quote))

    def _formatted(self, at: int, quote: str, is_raw: bool, nesting: int) -> int:
        """Reads text and fields up to the quote, or in a format specification up to the closing brace."""
        source, start = self.source, at
        while True:
            char, following = source[at : at + 1], source[at + 1 : at + 2]
            ends = not char or source.startswith(quote, at) or (char == "\n" and len(quote) == 1)
            if char == "\\":
                is_name = not is_raw and source.startswith("N{", at + 1)
                at = max(source.find("}", at) + 1, at + 2) if is_name else at + 1 + (following not in "{}")
            elif not ends and char not in "{}":
                at += 1
            elif not ends and not nesting and following == char:
                self.tokens.append(Token("FTEXT", source[start : at + 1], start, at + 2))
                start = at = at + 2
            else:
                if at > start:
                    self._add("FTEXT", start, at)
                if ends or (char == "}" and nesting):
                    return at
                if char == "}":
                    raise self.error("f-string: single '}' is not allowed", at, at)
                start = at = self._field(at, quote, is_raw, nesting)

    def _field(self, at: int, quote: str, is_raw: bool, nesting: int) -> int:
        if nesting > 2:
            raise self.error("f-string: expressions nested too deeply", at, at)
        self._bracket("{", at)
        at = self._scan(self._add("{", at, at + 1), len(self.brackets))
        if self.source[at] == ":":
            at = self._formatted(self._add(":", at, at + 1), quote, is_raw, nesting + 1)
            if self.source.startswith("\n", at):
                at = self._scan(at, len(self.brackets))
        if not self.source.startswith("}", at):
            raise self.error("f-string: expecting '}'", at, at)
        self.brackets.pop()
        return self._add("}", at, at + 1)
