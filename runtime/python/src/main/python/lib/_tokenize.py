"""Splits Python source into tokens. An f-string is one STRING, as it was before Python 3.12."""

from __future__ import annotations

import re
import token

_DIGITS = r"\d(?:_?\d)*"
_TOKEN = re.compile(
    r"[ \t\f]*(?:(?P<COMMENT>#[^\r\n]*)|(?P<end>\r?\n|\Z)|(?P<join>\\\r?\n)"
    r"|(?i:[rbuf]|[bf]r|r[bf])?(?P<STRING>'''|\"\"\"|['\"])"
    rf"|(?P<NUMBER>0[xXoObB]\w+|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?[jJ]?)"
    r"|(?P<NAME>\w+)|(?P<OP>\.\.\.|->|(?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=?|.))"
)


def TokenizerIter(readline: Callable, *, extra_tokens: bool, encoding: str | None = None) -> Iterator[tuple]:
    number, depth, indents, in_statement = 0, 0, [0], False

    def read() -> str:
        nonlocal number
        number += 1
        try:
            text = readline()
        except StopIteration:
            return ""
        return text.decode(encoding) if encoding else text

    def fail(message: str, kind: type = SyntaxError) -> None:
        raise kind(message, ("<string>", number, 0, line))

    while line := read():
        rest = line.lstrip(" \t\f")
        at = len(line) - len(rest)
        if not in_statement and rest[:1] not in "#\r\n":
            width = len(line[:at].expandtabs())
            if width > indents[-1]:
                indents.append(width)
                yield token.INDENT, line[:at], (number, 0), (number, at), line
            while width < indents[-1]:
                indents.pop()
                if width > indents[-1]:
                    fail("unindent does not match any outer indentation level", IndentationError)
                yield token.DEDENT, "", (number, at), (number, at), line
        while (found := _TOKEN.match(line, at)).lastgroup not in ("end", "join"):
            kind, first, lines = found.lastgroup, number, line
            start, at = found.end() - len(found[0].lstrip(" \t\f")), found.end()
            text = line[start:at]
            if kind == "STRING":
                quote = found[kind]
                closing = re.compile(rf"(?s:\\.|[^\\])*?{quote}")
                while not (closed := closing.match(line, at)):
                    text += line[at:]
                    if (len(quote) == 1 and not line.rstrip("\r\n").endswith("\\")) or not (line := read()):
                        fail(f"unterminated string literal (detected at line {first})")
                    at, lines = 0, lines + line
                text, at = text + closed[0], closed.end()
            elif kind == "OP":
                depth = max(depth + (text in "([{") - (text in ")]}"), 0)
            in_statement |= kind != "COMMENT"
            yield getattr(token, kind), text, (first, start), (number, at), lines
        if found.lastgroup == "end":
            ends = in_statement and not depth
            in_statement &= not ends
            start = found.start("end")
            yield (
                token.NEWLINE if ends else token.NL,
                found["end"],
                (number, start),
                (number, max(found.end(), start + 1)),
                line,
            )
    if in_statement:
        fail("unexpected EOF in multi-line statement")
    for kind in [token.DEDENT] * (len(indents) - 1) + [token.ENDMARKER]:
        yield kind, "", (number, 0), (number, 0), ""
