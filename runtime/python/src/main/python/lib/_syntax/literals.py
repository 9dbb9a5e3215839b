"""The cursor over tokens, and the literals."""

from __future__ import annotations

import _ast as nodes
import re

from _syntax.tokens import Scanner, Token

_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x.{0,2}|u.{0,4}|U.{0,8}|[\n\\'\"abfnrtv]|N(?:\{[^}]*\})?)")
_BYTES_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x.{0,2}|[\n\\'\"abfnrtv])")
_LAYOUT = "NEWLINE", "INDENT", "DEDENT"


def _unescaped(escape: re.Match) -> str:
    if escape[0][1] != "N":
        return escape[0].encode().decode("unicode_escape")
    import unicodedata

    return unicodedata.lookup(escape[0][3:-1])


class LiteralParser:
    def __init__(self, source: str, filename: str) -> None:
        self.scanner = Scanner(source, filename)
        self.tokens = self.scanner.tokens
        self.go_to(0)

    def go_to(self, index: int) -> None:
        self.index, self.token = index, self.tokens[index]
        self.kind = self.token.kind

    def take(self) -> Token:
        token = self.token
        self.go_to(self.index + 1)
        return token

    def skip(self, kind: str) -> bool:
        return self.kind == kind and bool(self.take())

    def following(self) -> str:
        return self.tokens[min(self.index + 1, len(self.tokens) - 1)].kind

    def expect(self, kind: str) -> Token:
        if self.kind != kind:
            raise self.error("expected ':'" if kind == ":" and self.kind == "NEWLINE" else "invalid syntax")
        return self.take()

    def error(self, message: str, at: Token | None = None, kind: type = SyntaxError) -> SyntaxError:
        at = at or self.token
        if at.kind == "INDENT" and message == "invalid syntax":
            message, kind = "unexpected indent", IndentationError
        return self.scanner.error(message, at.start, at.end, kind)

    def placed(self, node: nodes.AST, start: int, end: int | None = None) -> Any:
        """By default the node ends with the last token that was taken."""
        if end is None:
            last = self.index - 1
            while self.tokens[last].kind in _LAYOUT:
                last -= 1
            end = self.tokens[last].end
        scanner = self.scanner
        node.lineno = line = scanner.line_of(start)
        node.col_offset = scanner.column_of(start, line)
        node.end_lineno = line = scanner.line_of(end)
        node.end_col_offset = scanner.column_of(end, line)
        return node

    def number(self) -> nodes.Constant:
        token = self.expect("NUMBER")
        text = token.text.lower()
        if text.startswith("0x") or not ("." in text or "e" in text or "j" in text):
            try:
                value = int(text, 0)
            except ValueError as error:
                zeros = (
                    "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers"
                )
                raise self.error(zeros if text[0] == "0" else str(error), token) from None
        else:
            value = complex(0, float(text[:-1])) if text[-1] == "j" else float(text)
        return self.placed(nodes.Constant(value, None), token.start)

    def _value(self, text: str, prefix: str, token: Token) -> str | bytes:
        if "b" in prefix and not text.isascii():
            raise self.error("bytes can only contain ASCII literal characters", token)
        if "\\" in text and "r" not in prefix:
            try:
                text = (_BYTES_ESCAPE if "b" in prefix else _ESCAPE).sub(_unescaped, text)
            except (UnicodeError, KeyError) as error:
                raise self.error(f"(unicode error) {error}", token) from None
        return bytes(ord(char) & 0xFF for char in text) if "b" in prefix else text

    def strings(self) -> nodes.expr:
        """(STRING | FSTART pieces FEND)+. A piece is a field's node, or a text with its start, end and kind."""
        first, pieces, is_formatted, kinds = self.token, [], False, set()
        while self.kind in ("STRING", "FSTART"):
            token = self.take()
            size = len(token.text) - len(token.text.lstrip("bfruBFRU"))
            prefix, quoted = token.text[:size].lower(), token.text[size:]
            kinds.add("b" in prefix)
            if token.kind == "STRING":
                size = 3 if quoted.startswith(("'''", '"""')) else 1
                text = self._value(quoted[size:-size], prefix, token)
                pieces.append((text, token.start, token.end, "u" if token.text[0] == "u" else None))
            else:
                pieces += self._pieces(prefix)
                is_formatted = bool(self.expect("FEND"))
        if len(kinds) > 1:
            raise self.error("cannot mix bytes and nonbytes literals", first)
        return self._joined(pieces, first.start) if is_formatted else self._constant(pieces)

    def _constant(self, texts: list) -> nodes.Constant:
        value, start, _, kind = texts[0]
        value = value[:0].join([text[0] for text in texts])
        return self.placed(nodes.Constant(value, kind), start, texts[-1][2])

    def _joined(self, pieces: list, start: int) -> nodes.JoinedStr:
        values, texts = [], []
        for piece in *pieces, None:
            if isinstance(piece, tuple):
                texts.append(piece)
                continue
            if any(text[0] for text in texts):
                values.append(self._constant(texts))
            texts = []
            values.append(piece)
        return self.placed(nodes.JoinedStr(values[:-1]), start)

    def _pieces(self, prefix: str) -> list:
        pieces = []
        while self.kind in ("FTEXT", "{"):
            token = self.take()
            if token.kind == "{":
                pieces += self._field(token, prefix)
            elif text := self._value(token.text, prefix, token):
                pieces.append((text, token.start, token.end, None))
        return pieces

    def _field(self, brace: Token, prefix: str) -> list:
        """'{' value '='? ('!' NAME)? (':' pieces)? '}'"""
        if self.kind in ("}", "!", ":", "="):
            raise self.error(f"f-string: valid expression required before '{self.kind}'")
        value, shown, conversion, specification = self.assigned_value(), [], -1, None
        if self.skip("="):
            shown = [(self.scanner.source[brace.end : self.token.start], brace.end, self.token.start, None)]
        if self.kind == "!":
            if self.take().end != self.token.start or self.token.text not in ("s", "r", "a"):
                raise self.error("f-string: invalid conversion character: expected 's', 'r', or 'a'")
            conversion = ord(self.take().text)
        if self.kind == ":":
            colon = self.take()
            specification = self._joined(self._pieces(prefix), colon.start)
        elif shown and conversion < 0:
            conversion = ord("r")
        if not self.skip("}"):
            raise self.error("f-string: expecting '}'")
        return [*shown, self.placed(nodes.FormattedValue(value, conversion, specification), brace.start)]
