from _show import show

print("{} {!r} {:>{w}} {{x}}".format(1, "a", 2, w=3), "{1}{0[k]}{1.real}{0[0]}".format({"k": "v", 0: "z"}, 5), "{a}".format_map({"a": 1}))
show(lambda: "{} {}".format(1), lambda: "{a}".format(), lambda: "{0}{}".format(1), lambda: "}".format(), lambda: "{a".format())
