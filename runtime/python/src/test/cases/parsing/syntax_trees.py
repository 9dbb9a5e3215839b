import ast, copy, operator, zlib

SOURCE = r'''
@wrap(1, *a, k=2, **b)
async def f[T: int, *U, **V](a, /, b: int = 1, *c: *U, d, e=2, **g) -> None:
    """Text."""
    async with (a as b, c as (d, e),): await x ** -y
    async for i, *j in a, b:
        yield
    else:
        return (yield from z), lambda q=1, *, r: not q or r and 1 < q is not r not in s
class C(A, metaclass=M): x: int = 1; (y): str; z += 0x1f + 1_0.5e3 - 2j // ~3 @ 4 | 5 ^ 6 & 7 << 8
try: del a[1:2, ::3, *b], c.d
except* (A, B) as e: raise E from e
finally: assert x, u"é" 'b\N{EM DASH}' if 0 else b"\x00"
with (a, b): pass
with (a, b) as c, d: global g; import a.b as c; from ..d import (e as f,); from . import *
while x := {**a, 1: 2}: break
match = [x for x in y if z if w async for a in b], {1, *c}, {k: v for k, v in d}, f(x for x in y)
match a, *b:
    case [1, -2 + 3j, *_] | {"k": None, a.b: (c,), **d} | P(1, y=_) as e if f: continue
type X[T] = f"a{b!r:>{c}d} {{ {e = } {'q' f"{g}"}" 'h'
if é: ...
elif 2: pass
else: pass
'''
tree = ast.parse(SOURCE, type_comments=True)
for node in tree.body:
    print(ast.unparse(node), zlib.crc32(ast.dump(node, include_attributes=True).encode()))
print(ast.get_docstring(tree.body[0]), ast.get_source_segment(SOURCE, tree.body[-1].test), ast.dump(copy.deepcopy(tree)) == ast.dump(tree))


def calculate(node):
    match node:
        case ast.Expression(body) | ast.UnaryOp(ast.UAdd(), body):
            return calculate(body)
        case ast.BinOp(left, op, right):
            return {ast.Add: operator.add, ast.Mult: operator.mul, ast.Pow: operator.pow}[type(op)](calculate(left), calculate(right))
        case ast.Constant(value):
            return value


class Rename(ast.NodeTransformer):
    def visit_Name(self, node):
        return ast.Name(id=node.id.upper(), ctx=node.ctx)


print(calculate(ast.parse("1 + 2 * +3 ** 2", mode="eval")), ast.unparse(Rename().visit(ast.parse(b"# coding: latin-1\r\na = b('\xe9')"))))
for bad in ("x = (1,", "x)", "if x:\npass", " x", "if x\n  pass", "'a", "f(a=1, 2)", "def f(a=1, b): 0", "if x:\n    a\n  b", "a b", "x = 01", "a €"):
    try:
        ast.parse(bad, "bad.py")
    except SyntaxError as error:
        print(type(error).__name__, error)
