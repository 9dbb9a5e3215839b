from _show import show

xs = [3, 1, 2]
xs.insert(-1, 9); xs.insert(99, 0); xs.extend(xs); xs.remove(9); xs.reverse()
print(xs, xs.pop(), xs.pop(0), xs.index(3, 1), xs.count(1), xs.copy() == xs, [0] * 3 + [1])
xs.append(xs)
print(xs)
show(lambda: [].pop(), lambda: [1].index(2), lambda: [1][1], lambda: [1]["a"], lambda: [1] + (2,), lambda: [1].remove(2))
