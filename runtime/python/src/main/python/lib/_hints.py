"""Reads annotations that are strings. With no eval, this knows only the expressions that annotations are made of."""

from __future__ import annotations

import builtins


class _Reader:
    def __init__(self, text: str, scopes: tuple) -> None:
        self.text, self.scopes, self.at = text, scopes, 0

    def take(self, symbol: str) -> bool:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        found = self.text.startswith(symbol, self.at)
        self.at += len(symbol) * found
        return found

    def refuse(self) -> None:
        raise NotImplementedError(f"{self.text!r} is not a plain type expression, and there is no eval")

    def word(self, also: str = "_") -> str:
        self.take("")
        start = self.at
        while self.at < len(self.text) and (self.text[self.at].isalnum() or self.text[self.at] in also):
            self.at += 1
        return self.text[start : self.at]

    def union(self) -> Any:
        """union := term ('|' term)*"""
        value = self.term()
        while self.take("|"):
            value = value | self.term()
        return value

    def items(self, closer: str) -> tuple[list, dict, bool]:
        """items := (('*' union | name '=' union | union (':' union)?) ','?)* closer. True makes a tuple."""
        values, named, is_tuple = [], {}, False
        while not self.take(closer):
            start, name = self.at, self.word()
            if name and self.take("="):
                named[name] = self.union()
            else:
                self.at = start
                if self.take("*"):
                    values += self.union()
                    is_tuple = True
                else:
                    values.append(self.union())
                if closer == "}" and self.take(":"):
                    named[values.pop()] = self.union()
            is_tuple |= self.take(",")
        return values, named, is_tuple or not values

    def group(self, closer: str) -> Any:
        values, _, is_tuple = self.items(closer)
        return tuple(values) if is_tuple else values[0]

    def string(self, quote: str) -> str:
        start = self.at
        while not self.text.startswith(quote, self.at):
            self.at += 1 + (self.text[self.at : self.at + 1] == "\\")
            if self.at >= len(self.text):
                self.refuse()
        self.at += 1
        return self.text[start : self.at - 1].encode("latin-1", "backslashreplace").decode("unicode_escape")

    def atom(self) -> Any:
        """atom := '...' | '(' items | '[' items | '{' items | 'b'? string | number | name"""
        if self.take("..."):
            return ...
        if self.take("("):
            return self.group(")")
        if self.take("["):
            return self.items("]")[0]
        if self.take("{"):
            values, pairs, _ = self.items("}")
            return set(values) or pairs
        for quote in "'\"":
            if self.take(quote):
                return self.string(quote)
            if self.take("b" + quote):
                return self.string(quote).encode("latin-1")
        if self.text[self.at : self.at + 1] in tuple("-0123456789"):
            number = self.word("_.+-")
            return float(number) if "." in number else int(number, 0)
        name = self.word() or self.refuse()
        for scope in self.scopes:
            if name in scope:
                return scope[name]
        if not hasattr(builtins, name):
            raise NameError(f"name {name!r} is not defined", name=name)
        return getattr(builtins, name)

    def term(self) -> Any:
        """term := atom ('.' name | '[' items | '(' items)*"""
        value = self.atom()
        while True:
            if self.take("."):
                value = getattr(value, self.word())
            elif self.take("["):
                value = value[self.group("]")]
            elif self.take("("):
                args, keywords, _ = self.items(")")
                value = value(*args, **keywords)
            else:
                return value


def evaluate(text: str, globals: dict | None = None, locals: Any = None) -> Any:
    reader = _Reader(text.strip(), (locals or {}, globals or {}))
    value = reader.union()
    if reader.at < len(reader.text):
        reader.refuse()
    return value
