"""Parses expressions."""

from __future__ import annotations

import _ast as nodes

from _syntax.literals import LiteralParser
from _syntax.tokens import Token

LOAD, STORE, DELETE = nodes.Load(), nodes.Store(), nodes.Del()
CONSTANTS = {"None": None, "True": True, "False": False, "...": ...}
_OR, _AND, _NOT, _COMPARISON, BITWISE_OR, _UNARY, _POWER = 1, 2, 3, 4, 5, 11, 12
ARITHMETIC = {
    "|": (BITWISE_OR, nodes.BitOr()),
    "^": (6, nodes.BitXor()),
    "&": (7, nodes.BitAnd()),
    "<<": (8, nodes.LShift()),
    ">>": (8, nodes.RShift()),
    "+": (9, nodes.Add()),
    "-": (9, nodes.Sub()),
    "*": (10, nodes.Mult()),
    "/": (10, nodes.Div()),
    "//": (10, nodes.FloorDiv()),
    "%": (10, nodes.Mod()),
    "@": (10, nodes.MatMult()),
    "**": (_POWER, nodes.Pow()),
}
_COMPARISONS = {
    **{"==": nodes.Eq(), "!=": nodes.NotEq(), "<": nodes.Lt(), "<=": nodes.LtE(), ">": nodes.Gt(), ">=": nodes.GtE()},
    **{"in": nodes.In(), "not": nodes.NotIn(), "is": nodes.Is(), "is not": nodes.IsNot()},
}
_INFIX = {"or": (_OR, nodes.Or()), "and": (_AND, nodes.And())} | ARITHMETIC
_INFIX |= dict.fromkeys(_COMPARISONS, (_COMPARISON, None))
PREFIX = {"+": nodes.UAdd(), "-": nodes.USub(), "~": nodes.Invert(), "not": nodes.Not()}
STARTS = {*"NAME NUMBER STRING FSTART ( [ { * lambda await".split(), *CONSTANTS, *PREFIX}
_DESCRIPTIONS = {nodes.Call: "function call", nodes.Constant: "literal", nodes.Compare: "comparison"}


class ExpressionParser(LiteralParser):
    def more(self, items: list, item: Callable, other_start: str = "") -> list:
        """(',' item)* ','?"""
        while self.skip(",") and (self.kind in STARTS or self.kind == other_start):
            items.append(item())
        return items

    def sequence(self, item: Callable, other_start: str = "") -> nodes.expr:
        """One item, or a tuple without parentheses."""
        start, first = self.token.start, item()
        if self.kind != ",":
            return first
        return self.placed(nodes.Tuple(self.more([first], item, other_start), LOAD), start)

    def assigned_value(self) -> nodes.expr:
        """'yield' 'from' expression | 'yield' expressions? | expressions"""
        start = self.token.start
        if not self.skip("yield"):
            return self.sequence(self.starred)
        if self.skip("from"):
            return self.placed(nodes.YieldFrom(self.expression()), start)
        return self.placed(nodes.Yield(self.sequence(self.starred) if self.kind in STARTS else None), start)

    def _star(self, operand: Callable) -> nodes.Starred:
        start = self.take().start
        return self.placed(nodes.Starred(operand(), LOAD), start)

    def operand(self) -> nodes.expr:
        return self.binary(BITWISE_OR)

    def starred(self) -> nodes.expr:
        return self._star(self.operand) if self.kind == "*" else self.expression()

    def starred_named(self) -> nodes.expr:
        return self._star(self.operand) if self.kind == "*" else self.named()

    def starred_operand(self) -> nodes.expr:
        return self._star(self.operand) if self.kind == "*" else self.operand()

    def targets(self, item: Callable) -> nodes.expr:
        token = self.token
        return self.as_target(item(), token, STORE)

    def loop_targets(self) -> nodes.expr:
        return self.targets(lambda: self.sequence(self.starred_operand))

    def as_target(self, node: nodes.expr, at: Token, context: nodes.expr_context) -> nodes.expr:
        if isinstance(node, (nodes.Tuple, nodes.List)):
            for element in node.elts:
                self.as_target(element, at, context)
        elif isinstance(node, nodes.Starred) and context is STORE:
            self.as_target(node.value, at, context)
        elif not isinstance(node, (nodes.Name, nodes.Attribute, nodes.Subscript)):
            verb = "assign to" if context is STORE else "delete"
            raise self.error(f"cannot {verb} {_DESCRIPTIONS.get(type(node), 'expression')}", at)
        node.ctx = context
        return node

    def name(self, context: nodes.expr_context) -> nodes.Name:
        token = self.expect("NAME")
        return self.placed(nodes.Name(token.text, context), token.start, token.end)

    def named(self) -> nodes.expr:
        """(NAME ':=')? expression"""
        if self.kind != "NAME" or self.following() != ":=":
            return self.expression()
        start, target, _ = self.token.start, self.name(STORE), self.take()
        return self.placed(nodes.NamedExpr(target, self.expression()), start)

    def expression(self) -> nodes.expr:
        """'lambda' parameters ':' expression | binary ('if' binary 'else' expression)?"""
        start = self.token.start
        if self.skip("lambda"):
            return self.placed(nodes.Lambda(self.parameters(":"), self.expression()), start)
        body = self.binary(_OR)
        if not self.skip("if"):
            return body
        test = self.binary(_OR)
        if not self.skip("else"):
            raise self.error("expected 'else' after 'if' expression")
        return self.placed(nodes.IfExp(test, body, self.expression()), start)

    def binary(self, loosest: int) -> nodes.expr:
        """Reads the operators that bind at least so tightly."""
        start = self.token.start
        if self.kind in PREFIX and (self.kind != "not" or loosest <= _NOT):
            kind = self.take().kind
            left = self.placed(nodes.UnaryOp(PREFIX[kind], self.binary(_NOT if kind == "not" else _UNARY)), start)
        else:
            left = self.placed(nodes.Await(self._primary()), start) if self.skip("await") else self._primary()
        while (infix := _INFIX.get(self.kind)) and infix[0] >= loosest:
            (level, operator), kind = infix, self.kind
            if level == _COMPARISON:
                left = self._comparison(left)
            elif level <= _AND:
                left = nodes.BoolOp(operator, [left])
                while self.skip(kind):
                    left.values.append(self.binary(level + 1))
            else:
                self.take()
                left = nodes.BinOp(left, operator, self.binary(_UNARY if level == _POWER else level + 1))
            self.placed(left, start)
        return left

    def _comparison(self, left: nodes.expr) -> nodes.Compare:
        node = nodes.Compare(left, [], [])
        while self.kind in _COMPARISONS:
            kind = self.take().kind
            if kind == "not":
                self.expect("in")
            node.ops.append(_COMPARISONS["is not" if kind == "is" and self.skip("not") else kind])
            node.comparators.append(self.operand())
        return node

    def _primary(self) -> nodes.expr:
        """atom ('.' NAME | '(' arguments ')' | '[' slices ']')*"""
        start, node = self.token.start, self.atom()
        while self.kind in (".", "(", "["):
            if self.skip("."):
                node = nodes.Attribute(node, self.expect("NAME").text, LOAD)
            elif self.kind == "(":
                node = nodes.Call(node, *self.arguments(True))
            else:
                node = nodes.Subscript(node, self._slices(), LOAD)
            self.placed(node, start)
        return node

    def _slices(self) -> nodes.expr:
        self.take()
        start, index = self.token.start, self.sequence(self._slice, ":")
        if isinstance(index, nodes.Starred):
            index = self.placed(nodes.Tuple([index], LOAD), start)
        self.expect("]")
        return index

    def _optional(self) -> nodes.expr | None:
        return self.expression() if self.kind in STARTS else None

    def _slice(self) -> nodes.expr:
        if self.kind == "*" or self.following() == ":=":
            return self._star(self.expression) if self.kind == "*" else self.named()
        start, lower = self.token.start, None if self.kind == ":" else self.expression()
        if not self.skip(":"):
            return lower
        return self.placed(nodes.Slice(lower, self._optional(), self._optional() if self.skip(":") else None), start)

    def arguments(self, takes_generator: bool) -> tuple[list, list]:
        opening, positional, keywords = self.take(), [], []
        while self.kind != ")":
            token, unpacks = self.token, any(keyword.arg is None for keyword in keywords)
            if self.kind == "**" or (self.kind == "NAME" and self.following() == "="):
                name = None if self.kind == "**" else self.take().text
                self.take()
                keywords.append(self.placed(nodes.keyword(name, self.expression()), token.start))
            elif unpacks or (keywords and self.kind != "*"):
                what = "iterable argument unpacking" if self.kind == "*" else "positional argument"
                raise self.error(f"{what} follows keyword argument" + " unpacking" * unpacks)
            else:
                positional.append(self._star(self.expression) if self.kind == "*" else self.named())
                if self.kind in ("for", "async") and takes_generator:
                    if len(positional) > 1:
                        raise self.error("Generator expression must be parenthesized", token)
                    return [self._comprehension(nodes.GeneratorExp, positional, opening, ")")], []
            if not self.skip(","):
                break
        self.expect(")")
        return positional, keywords

    def _comprehension(self, kind: type, results: list, opening: Token, closer: str) -> nodes.expr:
        """('async'? 'for' targets 'in' binary ('if' binary)*)+ closer"""
        if results[0] is None or isinstance(results[0], nodes.Starred):
            raise self.error(f"{'iterable' if results[0] else 'dict'} unpacking cannot be used in comprehension")
        clauses = []
        while self.kind in ("for", "async"):
            is_async, _, target, _ = self.skip("async"), self.expect("for"), self.loop_targets(), self.expect("in")
            clauses.append(nodes.comprehension(target, self.binary(_OR), [], int(is_async)))
            while self.skip("if"):
                clauses[-1].ifs.append(self.binary(_OR))
        self.expect(closer)
        return self.placed(kind(*results, clauses), opening.start)

    def atom(self) -> nodes.expr:
        kind = self.kind
        if kind == "NUMBER":
            return self.number()
        if kind in ("STRING", "FSTART"):
            return self.strings()
        if kind in CONSTANTS:
            return self.placed(nodes.Constant(CONSTANTS[kind], None), self.take().start)
        if kind == "{":
            return self._braces(self.take())
        return self._brackets(self.take()) if kind in ("(", "[") else self.name(LOAD)

    def _brackets(self, opening: Token) -> nodes.expr:
        is_list, items = opening.kind == "[", []
        closer = "]" if is_list else ")"
        if self.kind != closer:
            is_yield = self.kind == "yield" and not is_list
            items.append(self.assigned_value() if is_yield else self.starred_named())
            if self.kind in ("for", "async") and not is_yield:
                return self._comprehension(nodes.ListComp if is_list else nodes.GeneratorExp, items, opening, closer)
            if not is_list and self.kind != ",":
                if isinstance(items[0], nodes.Starred):
                    raise self.error("cannot use starred expression here", opening)
                self.expect(closer)
                return items[0]
            self.more(items, self.starred_named)
        self.expect(closer)
        return self.placed((nodes.List if is_list else nodes.Tuple)(items, LOAD), opening.start)

    def _entry(self) -> tuple:
        if self.skip("**"):
            return None, self.operand()
        key, _ = self.expression(), self.expect(":")
        return key, self.expression()

    def _braces(self, opening: Token) -> nodes.expr:
        entries = []
        if self.kind == "**":
            entries.append(self._entry())
        elif self.kind != "}":
            can_be_key, first = self.kind != "*" and self.following() != ":=", self.starred_named()
            if can_be_key and self.skip(":"):
                entries.append((first, self.expression()))
            elif self.kind in ("for", "async"):
                return self._comprehension(nodes.SetComp, [first], opening, "}")
            else:
                items, _ = self.more([first], self.starred_named), self.expect("}")
                return self.placed(nodes.Set(items), opening.start)
        if self.kind in ("for", "async"):
            return self._comprehension(nodes.DictComp, list(entries[0]), opening, "}")
        self.more(entries, self._entry, "**")
        self.expect("}")
        return self.placed(nodes.Dict([key for key, _ in entries], [value for _, value in entries]), opening.start)

    def _parameter(self, annotation: Callable | None) -> nodes.arg:
        name = self.expect("NAME")
        return self.placed(
            nodes.arg(name.text, annotation() if annotation and self.skip(":") else None, None), name.start
        )

    def parameters(self, closer: str) -> nodes.arguments:
        """Those of a lambda end with a colon, and have no annotations."""
        found, star = nodes.arguments([], [], None, [], [], None, []), None
        annotation = self.expression if closer == ")" else None
        while self.kind != closer and not found.kwarg:
            if self.kind == "/" and found.args and not found.posonlyargs and not star:
                found.posonlyargs, found.args, _ = found.args, [], self.take()
            elif self.kind == "*" and not star:
                star = self.take()
                found.vararg = self._parameter(annotation and self.starred) if self.kind == "NAME" else None
            elif self.skip("**"):
                found.kwarg = self._parameter(annotation)
            else:
                token = self.token
                (found.kwonlyargs if star else found.args).append(self._parameter(annotation))
                default = self.expression() if self.skip("=") else None
                if star or default:
                    (found.kw_defaults if star else found.defaults).append(default)
                elif found.defaults:
                    raise self.error("parameter without a default follows parameter with a default", token)
            if not self.skip(","):
                break
        if star and not found.vararg and not found.kwonlyargs:
            raise self.error("named arguments must follow bare *", star)
        self.expect(closer)
        return found
