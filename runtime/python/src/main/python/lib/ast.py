"""Reading Python literals. There are no syntax trees."""

from __future__ import annotations

import re

_TOKEN = re.compile(
    r"(?:\s|\\\n|#.*)*+(?:"
    r"(?P<prefix>[a-zA-Z]{0,2})(?P<quote>\'{3}|\"{3}|['\"])(?P<text>(?s:\\.|[^\\])*?)(?P=quote)"
    r"|(?P<number>0[xXoObB]\w+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?[jJ]?)"
    r"|(?P<word>\w+|\.\.\.|.|\Z))"
)
_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x.{0,2}|u.{0,4}|U.{0,8}|[\n\\'\"abfnrtv]|N)")
_CONSTANTS = {"None": None, "True": True, "False": False, "...": ...}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OPERATORS = ("and", "or", "if", "in", "is", "not", "for", *"+-*/%@&|^<>.([")


def _unescaped(escape: str, is_bytes: bool) -> str:
    if is_bytes and escape[1] in "uUN":
        return escape
    if escape[1] == "N":
        raise NotImplementedError("literal_eval does not support \\N{...}")
    return escape.encode().decode("unicode_escape")


class _Reader:
    def __init__(self, source: str) -> None:
        self.source, self.token, self.depth = source, _TOKEN.match(source), 0

    def take(self) -> re.Match:
        taken, self.token = self.token, _TOKEN.match(self.source, self.token.end())
        self.depth += (taken["word"] in _CLOSERS) - (taken["word"] in _CLOSERS.values())
        gap = self.source[taken.end() : self.token.start("prefix" if self.token["quote"] else self.token.lastgroup)]
        if not self.depth and self.token["word"] != "" and "\n" in gap.replace("\\\n", ""):
            self.fail()
        return taken

    def skip(self, word: str) -> bool:
        return self.token["word"] == word and bool(self.take())

    def fail(self, could_be_expression: bool = False) -> None:
        line = self.source.count("\n", 0, self.token.end()) + 1
        if could_be_expression:
            raise ValueError(f"malformed node or string on line {line}")
        raise SyntaxError("invalid syntax", ("<unknown>", line, None, None))

    def expect(self, word: str) -> None:
        if not self.skip(word):
            self.fail(self.token["word"] in _OPERATORS)

    def string(self) -> str | bytes:
        token = self.take()
        prefix, text = token["prefix"].lower(), token["text"]
        if prefix not in ("", "u", "r", "b", "rb", "br"):
            self.fail("f" in prefix)
        if (len(token["quote"]) == 1 and "\n" in text.replace("\\\n", "")) or ("b" in prefix and not text.isascii()):
            self.fail()
        try:
            text = text if "r" in prefix else _ESCAPE.sub(lambda found: _unescaped(found[0], "b" in prefix), text)
        except UnicodeError:
            self.fail()
        return text.encode("latin-1") if "b" in prefix else text

    def number(self) -> complex:
        if not self.token["number"]:
            self.fail(self.token["word"] != "")
        text = self.take()["number"].lower()
        try:
            if text.startswith(("0x", "0o", "0b")) or text.replace("_", "").isdigit():
                return int(text, 0)
            return complex(0, float(text[:-1])) if text[-1] == "j" else float(text)
        except ValueError:
            self.fail()

    def numeric(self) -> complex:
        sign = self.take()["word"] if self.token["word"] in ("+", "-") else "+"
        value = -self.number() if sign == "-" else self.number()
        if self.token["word"] not in ("+", "-"):
            return value
        sign, imaginary = self.take()["word"], self.number()
        if isinstance(value, complex) or not isinstance(imaginary, complex):
            self.fail(True)
        return value + imaginary if sign == "+" else value - imaginary

    def items(self, first: Any, read: Callable, closer: str) -> list:
        items = [first]
        while self.skip(",") and self.token["word"] != closer:
            items.append(read())
        self.expect(closer)
        return items

    def pair(self) -> tuple:
        key = self.value()
        self.expect(":")
        return key, self.value()

    def enclosed(self, closer: str) -> Any:
        if closer and self.skip(closer):
            return {")": (), "]": [], "}": {}}[closer]
        first = self.value()
        if closer == "}" and self.skip(":"):
            return dict(self.items((first, self.value()), self.pair, closer))
        if closer in ("", ")") and self.skip(closer):
            return first
        return {"]": list, "}": set}.get(closer, tuple)(self.items(first, self.value, closer))

    def value(self) -> Any:
        word = self.token["word"]
        if self.token["quote"]:
            parts = [self.string()]
            while self.token["quote"]:
                parts.append(self.string())
            if len(set(map(type, parts))) > 1:
                self.fail()
            return parts[0][:0].join(parts)
        if word in (None, "+", "-"):
            return self.numeric()
        self.take()
        if word in _CLOSERS:
            return self.enclosed(_CLOSERS[word])
        if word == "set" and self.skip("(") and self.skip(")"):
            return set()
        if word not in _CONSTANTS:
            self.fail(word.isidentifier() and (word == "not" or self.token["word"] in ("", *",:)]}", *_OPERATORS)))
        return _CONSTANTS[word]


def literal_eval(node_or_string: str) -> Any:
    if not isinstance(node_or_string, str):
        raise ValueError(f"malformed node or string: {node_or_string!r}")
    return _Reader(node_or_string.replace("\r\n", "\n")).enclosed("")
