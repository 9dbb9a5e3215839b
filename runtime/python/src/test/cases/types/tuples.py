from _show import show

t = (1, "a", (2.5,))
print(t + (), t * 2, t[::-1], t.index("a"), (), tuple("ab"), hash((1, 2, (3,))), hash(()))
show(lambda: t[3], lambda: hash(([],)), lambda: t.index(0), lambda: t.append)
