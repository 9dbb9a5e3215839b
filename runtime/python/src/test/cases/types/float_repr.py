from _show import show

print(0.1 + 0.2, 1e16, 1e15, 1e-4, 1e-5, -0.0, 5e-324, 1.7976931348623157e308, 100.0, 1 / 3, float("inf"), -float("nan"))
print((0.1).hex(), float.fromhex("0x1.8p1"), (0.75).as_integer_ratio(), (2.0).is_integer(), hash(0.5), hash(-3.0))
show(*[lambda s=s: float(s) for s in (" 1_0.5 ", "-Infinity", "1e400", ".5", "0x10", "1e", "")])
