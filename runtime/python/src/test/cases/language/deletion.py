from _show import show

xs, d = list(range(8)), {1: 2, 3: 4}
class A: pass
a = A()
a.x = a.y = gone = 1
del xs[0], xs[::3], d[1], a.x, gone
print(xs, d, vars(a))
show(lambda: gone, lambda: a.x, lambda: delattr(a, "x"))
