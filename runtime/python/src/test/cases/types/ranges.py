import bisect
import sys
from _show import show

r = range(10, -5, -3)
print(r, list(r), len(r), r[-1], r[1:3], 4 in r, 5 in r, r.index(1), list(reversed(r)), range(0) == range(3, 3), bool(range(0)))
print(list(range(2 ** 64, 2 ** 64 + 2)), 10 ** 15 in range(10 ** 18))
show(lambda: range(1, 2, 0), lambda: range(1.0), lambda: r[9])

huge = range(-(10**30), 10**30, 7)
print(huge[10**25], huge[-1], huge[-(10**20)], huge[10**20 : -(10**21) : 10**19], huge[::-1], huge[:: -(10**40)])
print(range(sys.maxsize)[sys.maxsize - 2], bisect.bisect_left(range(sys.maxsize), sys.maxsize - 3), range(9)[2 : 10**30])
print(slice(None).indices(10**30), slice(-(10**20), None, -(10**25)).indices(10**30), slice(5, -99, -1).indices(3))
for wrong in (lambda: huge[10**30], lambda: range(3)[-(10**30)], lambda: huge[1.0], lambda: slice(1).indices(-1)):
    try:
        wrong()
    except (IndexError, TypeError, ValueError) as error:
        print(repr(error))


class Even(int):
    def __eq__(self, other):
        return other % 2 == 0


print(Even(99) in range(5), range(5).count(Even(99)), range(1, 5).index(Even(99)), range(5).index(2.0), range(5).count(True))
