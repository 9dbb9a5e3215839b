from _show import show

print([(a // b, a % b) for a in (7, -7) for b in (2, -2)], 7 / 2, 2 ** -1, (-8) ** 3, 0 ** 0, -1 >> 5)
show(lambda: 1 // 0, lambda: 1 % 0, lambda: 1 / 0, lambda: 1.0 / 0, lambda: 1.0 % 0, lambda: 0 ** -1, lambda: 1 << -1)
