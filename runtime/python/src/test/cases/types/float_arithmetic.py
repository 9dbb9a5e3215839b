from _show import show

nan = float("nan")
print(-7.5 // 2, -7.5 % 2, divmod(1, 0.3), 1.1 ** 10, 2 ** 0.5, 10 ** -3, 7 ** 1.7, 1.05 ** 360, nan == nan, nan < 1, abs(-0.0))
print(round(2.5), round(3.5), round(2.675, 2), round(-0.4), round(1234.5, -2), round(0.1, 20), round(250.0, -2))
show(lambda: 10.0 ** 400, lambda: round(float("inf")))
