import re

TOKEN = re.compile(
    r"""
    (?P<number> \d+ (?: \.\d* )? )   # such as 3.14
  | (?P<name> [^\W\d]\w* )
  | (?P<text> (?P<quote>["']) (?: \\. | (?!(?P=quote)) . )* (?P=quote) )
  | (?P<op> \*\* | [-+*/=()] )
  | \s+
    """,
    re.VERBOSE,
)
source, at = r"""größe = 3.5 ** (x_1 - "a\"é") + 'ü'""", 0
while found := TOKEN.match(source, at):
    if found.lastgroup:
        print(found.lastgroup, found.group(), found.span())
    at = found.end()
print(at == len(source))
