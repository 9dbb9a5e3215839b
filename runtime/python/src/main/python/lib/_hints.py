"""Resolves annotations that are strings. With no eval, this reads the grammar of type expressions only."""

from __future__ import annotations

import builtins
import sys


class _Reader:
    def __init__(self, text: str, names: dict) -> None:
        self.text, self.names, self.at = text, names, 0

    def take(self, symbol: str) -> bool:
        while self.text.startswith(" ", self.at):
            self.at += 1
        found = self.text.startswith(symbol, self.at)
        self.at += len(symbol) * found
        return found

    def refuse(self) -> None:
        raise NotImplementedError(f"the annotation {self.text!r} is not a plain type expression, and there is no eval")

    def union(self) -> Any:
        """union := term ('|' term)*"""
        value = self.term()
        while self.take("|"):
            value = value | self.term()
        return value

    def items(self) -> list:
        """items := (union ','?)* ']'"""
        found = []
        while not self.take("]"):
            found.append(self.union())
            self.take(",")
        return found

    def word(self) -> str:
        start = self.at
        while self.at < len(self.text) and (self.text[self.at].isalnum() or self.text[self.at] in "_-"):
            self.at += 1
        return self.text[start : self.at] or self.refuse()

    def term(self) -> Any:
        """term := '...' | '[' items | string | integer | name ('.' name | '[' items)*"""
        if self.take("..."):
            return ...
        if self.take("["):
            return self.items()
        for quote in "'\"":
            if self.take(quote):
                start, self.at = self.at, self.text.index(quote, self.at) + 1
                return self.text[start : self.at - 1]
        name = self.word()
        if not name.isidentifier():
            return int(name)
        if name not in self.names and not hasattr(builtins, name):
            raise NameError(f"name {name!r} is not defined")
        value = self.names[name] if name in self.names else getattr(builtins, name)
        while True:
            if self.take("."):
                value = getattr(value, self.word())
            elif self.take("["):
                items = self.items()
                value = value[items[0] if len(items) == 1 else tuple(items)]
            else:
                return value


def resolve(hint: Any, names: dict) -> Any:
    while isinstance(hint, str):
        reader = _Reader(hint.strip(), {"None": None, "True": True, "False": False, **names})
        hint = reader.union()
        if reader.at < len(reader.text):
            reader.refuse()
    return hint


def scope_of(owner: Any) -> dict:
    module = sys.modules.get(getattr(owner, "__module__", None), owner)
    return dict(getattr(module, "__dict__", {}))


def annotations_of(function: Any) -> dict:
    return {name: resolve(hint, scope_of(function)) for name, hint in getattr(function, "__annotations__", {}).items()}
