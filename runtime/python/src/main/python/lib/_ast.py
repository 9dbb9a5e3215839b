"""The classes of syntax trees."""

from __future__ import annotations

PyCF_ONLY_AST, PyCF_TYPE_COMMENTS, PyCF_ALLOW_TOP_LEVEL_AWAIT = 0x400, 0x1000, 0x2000

_FUNCTION = "name args body decorator_list returns? type_comment? type_params"
_FOR = "target iter body orelse type_comment?"
_TRY = "body handlers orelse finalbody"
# Each base, with its classes and their fields. A field with a question mark is None unless it is given.
_GRAMMAR = {
    "mod": "Module body type_ignores, Interactive body, Expression body, FunctionType argtypes returns",
    "stmt": f"""FunctionDef {_FUNCTION}, AsyncFunctionDef {_FUNCTION},
        ClassDef name bases keywords body decorator_list type_params, Return value?, Delete targets,
        Assign targets value type_comment?, TypeAlias name type_params value, AugAssign target op value,
        AnnAssign target annotation value? simple, For {_FOR}, AsyncFor {_FOR}, While test body orelse,
        If test body orelse, With items body type_comment?, AsyncWith items body type_comment?, Match subject cases,
        Raise exc? cause?, Try {_TRY}, TryStar {_TRY}, Assert test msg?, Import names, ImportFrom module? names level?,
        Global names, Nonlocal names, Expr value, Pass, Break, Continue""",
    "expr": """BoolOp op values, NamedExpr target value, BinOp left op right, UnaryOp op operand, Lambda args body,
        IfExp test body orelse, Dict keys values, Set elts, ListComp elt generators, SetComp elt generators,
        DictComp key value generators, GeneratorExp elt generators, Await value, Yield value?, YieldFrom value,
        Compare left ops comparators, Call func args keywords, FormattedValue value conversion format_spec?,
        JoinedStr values, Constant value kind?, Attribute value attr ctx, Subscript value slice ctx, Starred value ctx,
        Name id ctx, List elts ctx, Tuple elts ctx, Slice lower? upper? step?""",
    "expr_context": "Load, Store, Del",
    "boolop": "And, Or",
    "operator": "Add, Sub, Mult, MatMult, Div, Mod, Pow, LShift, RShift, BitOr, BitXor, BitAnd, FloorDiv",
    "unaryop": "Invert, Not, UAdd, USub",
    "cmpop": "Eq, NotEq, Lt, LtE, Gt, GtE, Is, IsNot, In, NotIn",
    "excepthandler": "ExceptHandler type? name? body",
    "pattern": """MatchValue value, MatchSingleton value, MatchSequence patterns, MatchMapping keys patterns rest?,
        MatchClass cls patterns kwd_attrs kwd_patterns, MatchStar name?, MatchAs pattern? name?, MatchOr patterns""",
    "type_ignore": "TypeIgnore lineno tag",
    "type_param": "TypeVar name bound?, ParamSpec name, TypeVarTuple name",
    "AST": """comprehension target iter ifs is_async, arg arg annotation? type_comment?, keyword arg? value,
        arguments posonlyargs args vararg? kwonlyargs kw_defaults kwarg? defaults, alias name asname?,
        withitem context_expr optional_vars?, match_case pattern guard? body""",
}
_PLACE = "lineno", "col_offset", "end_lineno", "end_col_offset"


class AST:
    __module__ = "ast"
    _fields = _attributes = __match_args__ = ()

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        fields = self._fields
        if len(args) > len(fields):
            most = f"{len(fields)} positional argument{'s' * (len(fields) != 1)}"
            raise TypeError(f"{type(self).__name__} constructor takes at most {most}")
        for name, value in zip(fields, args):
            setattr(self, name, value)
        for name, value in kwargs.items():
            if name in fields[: len(args)]:
                raise TypeError(f"{type(self).__name__} got multiple values for argument {name!r}")
            setattr(self, name, value)

    def __reduce__(self) -> tuple:
        return type(self), (), self.__dict__


def _define(base: type, name: str, *written: str) -> type:
    fields = tuple(field.rstrip("?") for field in written)
    members = {"__module__": "ast", "_fields": fields, "__match_args__": fields}
    members |= {field[:-1]: None for field in written if field.endswith("?")}
    if name in ("stmt", "expr", "excepthandler", "arg", "keyword", "alias"):
        members |= {"_attributes": _PLACE, "end_lineno": None, "end_col_offset": None}
    elif name in ("pattern", "type_param"):
        members["_attributes"] = _PLACE
    globals()[name] = made = type(name, (base,), members)
    return made


for _name, _classes in _GRAMMAR.items():
    _base = AST if _name == "AST" else _define(AST, _name)
    for _class in _classes.split(","):
        _define(_base, *_class.split())
del annotations  # noqa: F821
