import gc
import weakref


class Node:
    pass


gc.disable()
first, second, single = Node(), Node(), Node()
first.other, second.other = second, first
refs = [weakref.ref(node) for node in (first, second, single)]
del first, second, single
print([ref() is None for ref in refs])
print(gc.collect() > 0, [ref() is None for ref in refs])
