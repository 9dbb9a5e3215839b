import collections
import itertools
import operator
import struct
from _show import show

print(list(zip("ab", range(9))), list(map(pow, [2, 3], [3, 2])), list(filter(None, [0, 1])), list(enumerate("ab", 1)), list(zip()))
it = iter([1, 2, 3, 4])
print(list(zip(it, it)), next(it, "end"), list(iter([3, 2, 1].pop, 3)), "".join(reversed("abc")))
show(lambda: list(zip([1], [], strict=True)), lambda: next([]), lambda: iter(1), lambda: reversed({1}))

table = dict.fromkeys("abc")
for source in (
    *([1, 2, 3], (1, 2, 3), "añb", b"abc", bytearray(3), range(3), {1, 2, 3}, table, table.items(), collections.deque("abc")),
    *(reversed([1, 2, 3]), reversed("abc"), reversed(table), itertools.repeat(0, 3), struct.iter_unpack("h", bytes(6))),
    *(collections.UserList("abc"), collections.OrderedDict.fromkeys(""), itertools.repeat(0), range(10**30, 10**30 + 3)),
):
    iterator = iter(source)
    print([(operator.length_hint(iterator, 9), next(iterator, None))[0] for _ in range(5 * bool(source))])
