from _show import show

xs = list(range(10))
print(xs[-3:], xs[:-20], xs[8:2:-2], xs[::-1][:2], xs[-100:2], xs[5:2], xs[2 ** 70:], slice(None, None, -1).indices(3))
xs[2:8] = "ab"
xs[:0] = [9]
xs[::-3] = [0, 0, 0]
xs[5:2] = xs
print(xs)
show(lambda: xs[::0], lambda: xs.__setitem__(slice(0, 4, 2), [1]), lambda: xs[1.0:])
