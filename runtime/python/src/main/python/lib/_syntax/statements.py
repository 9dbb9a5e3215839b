"""Parses statements."""

from __future__ import annotations

import _ast as nodes

from _syntax.expressions import ARITHMETIC, DELETE, STARTS, STORE
from _syntax.patterns import PatternParser
from _syntax.tokens import Token

_BARE = {"pass": nodes.Pass, "break": nodes.Break, "continue": nodes.Continue}
_AUGMENTED = {symbol + "=": operator for symbol, (_, operator) in ARITHMETIC.items()}
_SINGLE_TARGETS = nodes.Name, nodes.Attribute, nodes.Subscript


class StatementParser(PatternParser):
    def whole(self, mode: str) -> nodes.mod:
        if mode == "eval":
            node, _ = nodes.Expression(self.sequence(self.expression)), self.expect("NEWLINE")
        elif mode == "single":
            node = nodes.Interactive(self._statement())
        else:
            node = nodes.Module(self._statements(), [])
        if self.kind != "END":
            several = "multiple statements found while compiling a single statement"
            raise self.error(several if mode == "single" else "invalid syntax")
        return node

    def _statements(self) -> list:
        body = []
        while self.kind not in ("END", "DEDENT"):
            body += self._statement()
        return body

    def _separated(self, item: Callable, separator: str = ",") -> list:
        items = [item()]
        while self.skip(separator):
            items.append(item())
        return items

    def _identifier(self) -> str:
        return self.expect("NAME").text

    def _indented(self, header: Token) -> None:
        if not self.skip("INDENT"):
            what = {"def": "function definition", "class": "class definition"}.get(header.kind)
            where = f"{what or repr(header.text) + ' statement'} on line {self.scanner.line_of(header.start)}"
            raise self.error(f"expected an indented block after {where}", None, IndentationError)

    def _block(self, header: Token) -> list:
        """':' (NEWLINE INDENT statement+ DEDENT | line)"""
        self.expect(":")
        if not self.skip("NEWLINE"):
            return self._line()
        self._indented(header)
        body, _ = self._statements(), self.expect("DEDENT")
        return body

    def _clause(self, kind: str) -> list:
        return self._block(self.take()) if self.kind == kind else []

    def _statement(self) -> list:
        decorators = []
        while self.skip("@"):
            decorators.append(self.named())
            self.expect("NEWLINE")
        start, is_async, header = self.token.start, self.skip("async"), self.token
        if (decorators and self.kind not in ("def", "class")) or (is_async and self.kind not in ("def", "for", "with")):
            raise self.error("invalid syntax")
        if self.kind in ("def", "class"):
            node = self._definition(self.take(), decorators, is_async)
        elif self.kind == "if":
            node = self._if(self.take())
        elif self.skip("while"):
            node = nodes.While(self.named(), self._block(header), self._clause("else"))
        elif self.skip("for"):
            target, _, items = self.loop_targets(), self.expect("in"), self.sequence(self.starred)
            body = self._block(header)
            node = (nodes.AsyncFor if is_async else nodes.For)(target, items, body, self._clause("else"), None)
        elif self.skip("with"):
            items = self._attempt(self._enclosed_items) or self._separated(self._with_item)
            node = (nodes.AsyncWith if is_async else nodes.With)(items, self._block(header), None)
        elif self.skip("try"):
            node = self._try(header)
        elif header.text == "match" and (subject := self._attempt(self._subject)):
            node = nodes.Match(subject, self._cases(header))
        else:
            return self._line()
        return [self.placed(node, start)]

    def _attempt(self, parse: Callable) -> Any:
        index = self.index
        try:
            return parse()
        except SyntaxError:
            return self.go_to(index)

    def _definition(self, header: Token, decorators: list, is_async: bool) -> nodes.stmt:
        name, variables = self._identifier(), self._type_parameters()
        if header.kind == "class":
            bases, keywords = self.arguments(False) if self.kind == "(" else ([], [])
            return nodes.ClassDef(name, bases, keywords, self._block(header), decorators, variables)
        _, parameters, returns = self.expect("("), self.parameters(")"), self.expression() if self.skip("->") else None
        kind = nodes.AsyncFunctionDef if is_async else nodes.FunctionDef
        return kind(name, parameters, self._block(header), decorators, returns, None, variables)

    def _type_parameters(self) -> list:
        if not self.skip("["):
            return []
        variables, _ = self.more([self._type_parameter()], self._type_parameter, "**"), self.expect("]")
        return variables

    def _type_parameter(self) -> nodes.type_param:
        start = self.token.start
        if self.kind in ("*", "**"):
            kind = nodes.TypeVarTuple if self.take().kind == "*" else nodes.ParamSpec
            return self.placed(kind(self._identifier()), start)
        return self.placed(nodes.TypeVar(self._identifier(), self.expression() if self.skip(":") else None), start)

    def _if(self, header: Token) -> nodes.If:
        """A chain of elif is read in a loop, since it may be longer than the recursion limit."""
        branches = [(header.start, self.named(), self._block(header))]
        while self.kind == "elif":
            header = self.take()
            branches.append((header.start, self.named(), self._block(header)))
        otherwise = self._clause("else")
        for start, test, body in reversed(branches):
            otherwise = [self.placed(nodes.If(test, body, otherwise), start)]
        return otherwise[0]

    def _with_item(self) -> nodes.withitem:
        return nodes.withitem(self.expression(), self.targets(self.starred_operand) if self.skip("as") else None)

    def _enclosed_items(self) -> list:
        _, items, _ = self.expect("("), self.more([self._with_item()], self._with_item), self.expect(")")
        if self.kind != ":":
            raise self.error("invalid syntax")
        return items

    def _try(self, header: Token) -> nodes.stmt:
        body, handlers, stars = self._block(header), [], set()
        while self.kind == "except":
            header, is_star = self.take(), self.skip("*")
            stars.add(is_star)
            if len(stars) > 1:
                raise self.error("cannot have both 'except' and 'except*' on the same 'try'", header)
            caught = self.expression() if is_star or self.kind != ":" else None
            if self.kind == ",":
                raise self.error("multiple exception types must be parenthesized")
            name = self._identifier() if self.skip("as") else None
            handlers.append(self.placed(nodes.ExceptHandler(caught, name, self._block(header)), header.start))
        if not handlers and self.kind != "finally":
            raise self.error("expected 'except' or 'finally' block")
        kind = nodes.TryStar if True in stars else nodes.Try
        return kind(body, handlers, self._clause("else"), self._clause("finally"))

    def _subject(self) -> nodes.expr:
        _, subject, _, _ = self.take(), self.sequence(self.starred_named), self.expect(":"), self.expect("NEWLINE")
        if isinstance(subject, nodes.Starred):
            raise self.error("invalid syntax")
        return subject

    def _cases(self, header: Token) -> list:
        self._indented(header)
        cases = []
        while not self.skip("DEDENT"):
            if self.token.text != "case":
                raise self.error("invalid syntax")
            header, pattern, guard = self.take(), self.patterns(), self.named() if self.skip("if") else None
            cases.append(nodes.match_case(pattern, guard, self._block(header)))
        return cases

    def _line(self) -> list:
        """simple (';' simple)* ';'? NEWLINE"""
        body = []
        while not body or (self.skip(";") and self.kind != "NEWLINE"):
            start = self.token.start
            body.append(self.placed(self._simple(), start))
        self.expect("NEWLINE")
        return body

    def _simple(self) -> nodes.stmt:
        if self.token.text == "type" and self.following() == "NAME":
            _, name, variables, _ = self.take(), self.name(STORE), self._type_parameters(), self.expect("=")
            return nodes.TypeAlias(name, variables, self.expression())
        if self.kind in _BARE:
            return _BARE[self.take().kind]()
        if self.kind in ("global", "nonlocal"):
            return (nodes.Global if self.take().kind == "global" else nodes.Nonlocal)(self._separated(self._identifier))
        if self.skip("return"):
            return nodes.Return(self.sequence(self.starred) if self.kind in STARTS else None)
        if self.skip("raise"):
            error = self.expression() if self.kind in STARTS else None
            return nodes.Raise(error, self.expression() if error and self.skip("from") else None)
        if self.skip("assert"):
            return nodes.Assert(self.expression(), self.expression() if self.skip(",") else None)
        if self.skip("del"):
            token, targets = self.token, self.more([self.operand()], self.operand)
            return nodes.Delete([self.as_target(target, token, DELETE) for target in targets])
        if self.skip("import"):
            return nodes.Import(self._separated(lambda: self._alias(self._dotted)))
        return self._import_from() if self.skip("from") else self._assignment()

    def _dotted(self) -> str:
        return ".".join(self._separated(self._identifier, "."))

    def _alias(self, name: Callable | None = None) -> nodes.alias:
        start, imported = self.token.start, (name or self._identifier)()
        return self.placed(nodes.alias(imported, self._identifier() if self.skip("as") else None), start)

    def _import_from(self) -> nodes.ImportFrom:
        level = 0
        while self.kind in (".", "..."):
            level += len(self.take().text)
        module, _ = None if level and self.kind == "import" else self._dotted(), self.expect("import")
        if self.kind == "*":
            names = [self.placed(nodes.alias("*", None), self.take().start)]
        elif self.skip("("):
            names, _ = self.more([self._alias()], self._alias), self.expect(")")
        else:
            names = self._separated(self._alias)
        return nodes.ImportFrom(module, names, level)

    def _assignment(self) -> nodes.stmt:
        token, value, targets = self.token, self.assigned_value(), []
        if self.kind == ":" or self.kind in _AUGMENTED:
            if not isinstance(value, _SINGLE_TARGETS):
                what = "annotation" if self.kind == ":" else "augmented assignment"
                raise self.error(f"illegal target for {what}", token)
            value.ctx = STORE
            if not self.skip(":"):
                return nodes.AugAssign(value, _AUGMENTED[self.take().kind], self.assigned_value())
            is_simple = isinstance(value, nodes.Name) and token.kind == "NAME"
            annotation = self.expression()
            return nodes.AnnAssign(value, annotation, self.assigned_value() if self.skip("=") else None, int(is_simple))
        while self.skip("="):
            targets.append(self.as_target(value, token, STORE))
            token, value = self.token, self.assigned_value()
        return nodes.Assign(targets, value, None) if targets else nodes.Expr(value)
