from _show import show

print(list(zip("ab", range(9))), list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1])), list(enumerate("ab", 1)), list(zip()))
it = iter([1, 2, 3, 4])
print(list(zip(it, it)), next(it, "end"), list(iter([3, 2, 1].pop, 3)), "".join(reversed("abc")))
show(lambda: list(zip([1], [], strict=True)), lambda: next([]), lambda: iter(1), lambda: reversed({1}))
