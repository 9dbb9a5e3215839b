import ast
import inspect
import io
import tokenize
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, get_type_hints


@dataclass
class Job:
    name: "Annotated[str, dict(most=(1, 2.5))]"
    tags: "list[str] | None" = field(default_factory=list, kw_only=True)

    def run(self):
        return (1,
                2)


class Pair[T](NamedTuple):
    first: T
    second: int = 0


print(inspect.getsource(Job), inspect.getsource(Job.run), inspect.stack()[0].code_context)
print(inspect.signature(Job), inspect.signature(Pair), Pair[int](1), get_type_hints(Job, include_extras=True))
for token in tokenize.generate_tokens(io.StringIO("if a:  # b\n    c **= '''d\n''' + 0x1f\n\ne\n").readline):
    print(tokenize.tok_name[token.type], repr(token.string), token.start, token.end)
try:
    ast.literal_eval("'a'\n'b'")
except SyntaxError:
    print(ast.literal_eval("('a'\n'b')\n"))

import io, tokenize
for found in tokenize.generate_tokens(io.StringIO("f'a{{{b!r:>{c}}' rf'''\\{d[1:]=}\n'''\n").readline):
    print(tokenize.tok_name[found.type], repr(found.string), found.start, found.end)
