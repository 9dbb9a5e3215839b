from _show import show

a, (b, *c), *d, e = 1, "xyz", 3, 4, 5
print(a, b, c, d, e)
xs = [1, 2]
xs[1], xs[0] = xs
print(xs, [*range(2), *"ab"], {**{1: 2}, 3: 4}, (*xs,), {*xs})
def two(v):
    p, q = v
def star(v):
    p, q, *r = v
show(lambda: two([1]), lambda: two("abc"), lambda: two(None), lambda: star([1]), lambda: [*1])
