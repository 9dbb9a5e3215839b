"""Splitting and quoting as a POSIX shell does."""

from __future__ import annotations


class shlex:
    def __init__(
        self, instream: Any, infile: str | None = None, posix: bool = False, punctuation_chars: bool | str = False
    ) -> None:
        self._text, self._at, self._pushed = instream if isinstance(instream, str) else instream.read(), 0, []
        self.infile, self.posix, self.eof = infile, posix, None if posix else ""
        self.punctuation_chars = "();<>|&" if punctuation_chars is True else punctuation_chars or ""
        letters = "".join(filter(str.isalnum, map(chr, [*range(128), *range(192, 256 if posix else 0)])))
        self.wordchars = letters + "_" + "~-./*?=" * bool(punctuation_chars)
        self.commenters, self.whitespace, self.whitespace_split = "#", " \t\r\n", False
        self.quotes, self.escape, self.escapedquotes = "'\"", "\\", '"'

    lineno = property(lambda self: self._text.count("\n", 0, self._at) + 1)

    def _take(self, complaint: str) -> str:
        if self._at >= len(self._text):
            raise ValueError(complaint)
        self._at += 1
        return self._text[self._at - 1]

    def _quoted(self, quote: str) -> str:
        text = ""
        while (char := self._take("No closing quotation")) != quote:
            if self.posix and char in self.escape and quote in self.escapedquotes:
                escaped = self._take("No escaped character")
                char = escaped if escaped in (quote, char) else char + escaped
            text += char
        return text

    def read_token(self) -> str | None:
        token = None
        while self._at < len(self._text):
            char = self._take("")
            if char in self.whitespace or char in self.commenters:
                if char in self.commenters:
                    self._at = self._text.find("\n", self._at) + 1 or len(self._text)
                if token is not None and (self.posix or char in self.whitespace):
                    break
            elif self.posix and char in self.escape:
                token = (token or "") + self._take("No escaped character")
            elif char in self.quotes and self.posix:
                token = (token or "") + self._quoted(char)
            elif char in self.quotes and token is None:
                return char + self._quoted(char) + char
            elif char not in self.punctuation_chars and (self.whitespace_split or char in self.wordchars + self.quotes):
                token = (token or "") + char
            elif token is not None:
                self._at -= 1
                break
            else:
                while char[0] in self.punctuation_chars and self._text.startswith(
                    tuple(self.punctuation_chars), self._at
                ):
                    char += self._take("")
                return char
        return self.eof if token is None else token

    def push_token(self, tok: str) -> None:
        self._pushed.append(tok)

    def get_token(self) -> str | None:
        return self._pushed.pop() if self._pushed else self.read_token()

    def __iter__(self) -> shlex:
        return self

    def __next__(self) -> str:
        token = self.get_token()
        if token == self.eof:
            raise StopIteration
        return token


def split(s: str, comments: bool = False, posix: bool = True) -> list[str]:
    lexer = shlex(s, posix=posix)
    lexer.whitespace_split, lexer.commenters = True, "#" * comments
    return list(lexer)


def quote(s: str) -> str:
    if s and s.isascii() and all(char.isalnum() or char in "_@%+=:,./-" for char in s):
        return s
    return "'" + "'\"'\"'".join(s.split("'")) + "'"


def join(split_command: Iterable[str]) -> str:
    return " ".join(map(quote, split_command))
