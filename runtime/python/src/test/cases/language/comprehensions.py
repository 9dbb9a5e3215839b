x = "kept"
print([x * y for x in range(4) if x for y in range(x) if y != 1], x)
print({c: i for i, c in enumerate("abc")}, {n % 3 for n in range(9)})
print([[r * c for c in range(3)] for r in range(2)], [y for v in (1, 2, 3) if (y := v * v) > 1], y)
g = (n * k for n in range(3))
k = 10
print(list(g), list(g), any((last := n) > 1 for n in range(9)), last)
