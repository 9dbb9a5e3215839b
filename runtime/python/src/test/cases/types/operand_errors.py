from _show import show

show(lambda: 1 + "a", lambda: "a" < 1, lambda: None[0], lambda: -"a", lambda: len(1), lambda: 1 in 2, lambda: [] ** 2, lambda: abs(None),
     lambda: ord("ab"), lambda: chr(-1), lambda: round("a"), lambda: 1.5 & 1, lambda: float([]))
