from _show import show

print(min(3, 1, 2), max("a", "bb", key=len), max([], default=0), min({2: 0, 1: 0}), max(1, 1.0), sum([0.1] * 3), sum([[1], [2]], []), all([]), any([0, ""]))
show(lambda: max([]), lambda: min(1), lambda: sum(["a"], ""), lambda: sum(["a"]))
