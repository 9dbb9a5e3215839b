print({100, 7, 64, 8, -1, 33}, set(range(0, 200, 17)), {n * n for n in range(25)}, {(1, 2), (0, 5), (3, 3)}, {0.5, 2.25, 1e10})
a, b = set(range(0, 60, 4)), set(range(0, 90, 9))
print(a | b, a & b, a - b, a ^ b, a.pop(), a.copy(), frozenset(b), hash(frozenset([1, 2])))
