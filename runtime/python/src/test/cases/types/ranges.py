from _show import show

r = range(10, -5, -3)
print(r, list(r), len(r), r[-1], r[1:3], 4 in r, 5 in r, r.index(1), list(reversed(r)), range(0) == range(3, 3), bool(range(0)))
print(list(range(2 ** 64, 2 ** 64 + 2)), 10 ** 15 in range(10 ** 18))
show(lambda: range(1, 2, 0), lambda: range(1.0), lambda: r[9])
