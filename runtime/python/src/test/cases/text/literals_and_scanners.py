import ast, re
for text in (
    r"""{'a': [1, -2.5e3, (None, True,), ()], "b": b'x\xff\n', 3: {1, 2}, 'é\u00e9\d\101\'': r'\n' "x"}""",
    " 1, 0x_f, 1_000, .5, 1-2j, set(), {}, (1), ... # note", "'''a\nb'''", "[1,\n 2,]", "''",
    "name", "two words", "[1, 2", "", "1 + 2", "f(1)", "'open", "007", "{1: }", "{[1]: 2}", "f'a'",
):
    try:
        print(repr(ast.literal_eval(text)))
    except Exception as e:
        print(type(e).__name__)
scanner = re.compile(r"(\d+)|([+*])").scanner("12+3 4")
print([m.regs for m in iter(scanner.match, None)], scanner.search())
print(re.Scanner([(r"\d+", lambda _, text: int(text)), (r"\s+", None), (r"\+", "plus")]).scan("1 + 22 x"))
