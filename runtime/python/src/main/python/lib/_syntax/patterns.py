"""Parses the patterns of a match statement."""

from __future__ import annotations

import _ast as nodes

from _syntax.expressions import ARITHMETIC, CONSTANTS, LOAD, PREFIX, ExpressionParser


class PatternParser(ExpressionParser):
    def patterns(self) -> nodes.pattern:
        """pattern | element (',' element)* ','?"""
        start, first = self.token.start, self._element()
        if self.kind != "," and not isinstance(first, nodes.MatchStar):
            return first
        if self.kind != ",":
            raise self.error("invalid syntax")
        return self.placed(nodes.MatchSequence(self.more([first], self._element)), start)

    def _capture(self) -> str:
        if self.token.text == "_":
            raise self.error("cannot use '_' as a target")
        return self.expect("NAME").text

    def _element(self) -> nodes.pattern:
        start = self.token.start
        if not self.skip("*"):
            return self._pattern()
        name = self.expect("NAME").text
        return self.placed(nodes.MatchStar(None if name == "_" else name), start)

    def _pattern(self) -> nodes.pattern:
        """closed ('|' closed)* ('as' NAME)?"""
        start, choices = self.token.start, [self._closed()]
        while self.skip("|"):
            choices.append(self._closed())
        node = self.placed(nodes.MatchOr(choices), start) if len(choices) > 1 else choices[0]
        return self.placed(nodes.MatchAs(node, self._capture()), start) if self.skip("as") else node

    def _closed(self) -> nodes.pattern:
        start, kind = self.token.start, self.kind
        if kind in ("(", "["):
            closer = ")" if self.take().kind == "(" else "]"
            items = [] if self.kind == closer else [self._element()]
            if items and not isinstance(items[0], nodes.MatchStar) and closer == ")" and self.skip(closer):
                return items[0]
            if items and (self.kind == "," or closer == "]"):
                self.more(items, self._element)
            elif items:
                raise self.error("invalid syntax")
            node, _ = nodes.MatchSequence(items), self.expect(closer)
        elif self.skip("{"):
            node = self._mapping()
        elif kind in ("None", "True", "False"):
            node = nodes.MatchSingleton(CONSTANTS[self.take().kind])
        elif kind == "NAME" and self.following() not in (".", "("):
            name = self.take().text
            node = nodes.MatchAs(None, None if name == "_" else name)
        else:
            value = self._compared()
            node = self._instance(value) if kind == "NAME" and self.skip("(") else nodes.MatchValue(value)
        return self.placed(node, start)

    def _compared(self) -> nodes.expr:
        """NAME ('.' NAME)* | strings | '-'? NUMBER (('+' | '-') NUMBER)?"""
        start = self.token.start
        if self.kind in ("STRING", "FSTART", "None", "True", "False"):
            return self.atom()
        if self.kind == "NAME":
            node = self.name(LOAD)
            while self.skip("."):
                node = self.placed(nodes.Attribute(node, self.expect("NAME").text, LOAD), start)
            return node
        is_negative, real = self.skip("-"), self.number()
        node = self.placed(nodes.UnaryOp(PREFIX["-"], real), start) if is_negative else real
        if self.kind not in ("+", "-"):
            return node
        node = nodes.BinOp(node, ARITHMETIC[self.take().kind][1], self.number())
        if isinstance(real.value, complex) or not isinstance(node.right.value, complex):
            raise self.error("a complex literal is a real number and then an imaginary one")
        return self.placed(node, start)

    def _mapping(self) -> nodes.MatchMapping:
        node = nodes.MatchMapping([], [], None)
        while self.kind != "}" and not node.rest:
            if self.skip("**"):
                node.rest = self._capture()
            elif self.kind == "NAME" and self.following() != ".":
                raise self.error("invalid syntax")
            else:
                node.keys.append(self._compared())
                self.expect(":")
                node.patterns.append(self._pattern())
            if not self.skip(","):
                break
        self.expect("}")
        return node

    def _instance(self, cls: nodes.expr) -> nodes.MatchClass:
        node = nodes.MatchClass(cls, [], [], [])
        while self.kind != ")":
            if self.following() == "=":
                node.kwd_attrs.append(self.expect("NAME").text)
                self.take()
                node.kwd_patterns.append(self._pattern())
            elif node.kwd_attrs:
                raise self.error("positional patterns follow keyword patterns")
            else:
                node.patterns.append(self._pattern())
            if not self.skip(","):
                break
        self.expect(")")
        return node
