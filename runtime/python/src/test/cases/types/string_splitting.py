from _show import show

s = "  a b\t c\u00a0d\n"
print(s.split(), s.split(None, 1), s.rsplit(None, 1), "a,,b".split(","), "a,b,c".rsplit(",", 1), "".split(), "".split(","))
print("a\r\nb\rc\x0bd\n".splitlines(), "a\n\nb".splitlines(True), "k=v=w".partition("="), "k=v=w".rpartition("="), "k".rpartition("="))
show(lambda: "a".split(""), lambda: ",".join([1]), lambda: "-".join(c for c in "abc"))
