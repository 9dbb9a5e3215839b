import heapq
from array import array
from collections import OrderedDict, deque
from _show import show

table = dict.fromkeys("ab")
try:
    for key in table:
        table[key] = table.pop(key)
except RuntimeError as error:
    print(error)


class Described:
    def __get__(self, instance, owner):
        return f"about {owner.__name__}"


class Thing:
    __doc__ = Described()


print(Thing.__doc__)


class Emptying:
    """Empties a container when it is compared, or used as an index."""

    def __init__(self, container, answer=1):
        self.container, self.answer = container, answer

    def __index__(self):
        while self.container:
            self.container.pop()
        return self.answer

    def __eq__(self, other):
        return bool(self.__index__())

    __lt__ = __gt__ = __eq__


for make in (list, bytearray, lambda items: array("B", items)):
    for use in (
        lambda s, i: s[i],
        lambda s, i: s[i:],
        lambda s, i: s[:i],
        lambda s, i: s[::i],
        lambda s, i: s[i:3:2],
        lambda s, i: s.__setitem__(i, 7),
        lambda s, i: s.__setitem__(slice(i, 3), s[:2]),
        lambda s, i: s.__delitem__(i),
        lambda s, i: s.__delitem__(slice(i, 3)),
        lambda s, i: s.__delitem__(slice(i, None, 2)),
        lambda s, i: s.insert(i, 7),
        lambda s, i: s.pop(i),
        lambda s, i: s.remove(i),
    ):
        sequence = make(range(5))
        try:
            print(use(sequence, Emptying(sequence)), sequence)
        except (IndexError, ValueError) as error:
            print(type(error).__name__)
for use in (heapq.heappush, heapq.heappushpop, heapq.heapreplace):
    heap = list(range(9))
    show(lambda: use(heap, Emptying(heap)))
for use in (heapq.heapify, heapq.heappop):
    heap = []
    heap.extend(Emptying(heap) for _ in range(9))
    show(lambda: use(heap))
for use in (deque.remove, deque.count, deque.index, deque.__contains__):
    queue = deque(range(5))
    show(lambda: use(queue, Emptying(queue, 0)))
queue = alias = deque([1, 2], 5)
show(lambda: queue.extend(item for item in queue), lambda: queue, lambda: 2 * queue)
queue *= 2
print(alias, alias.index(1, 1), alias.index(2, -3), alias.count(1))


class Recent(OrderedDict):
    pass


def walk(kind, view, change):
    table, seen = kind.fromkeys("abc"), []
    try:
        for item in view(table):
            seen.append(item)
            change(table, len(seen))
    except RuntimeError as error:
        seen.append(str(error))
    print(seen, list(table))


for kind in (OrderedDict, Recent):
    for view in (iter, reversed, kind.items, lambda table: reversed(table.values())):
        walk(kind, view, lambda table, step: table.move_to_end("a"))
        walk(kind, view, lambda table, step: table.move_to_end("c"))
        walk(kind, view, lambda table, step: table.move_to_end("a", last=False))
        walk(kind, view, lambda table, step: table.move_to_end("b", last=False))
        walk(kind, view, lambda table, step: table.update(b=step))
        walk(kind, view, lambda table, step: table.update(d=table.pop("b")))
        walk(kind, view, lambda table, step: step == 3 and table.clear())
table = OrderedDict.fromkeys(range(30))
for step in range(200):
    table.move_to_end(step * 7 % 30, last=step % 3 == 0)
print(*table, all(key in table for key in range(30)))
table = OrderedDict()
table[1] = table.values()
print(table)
