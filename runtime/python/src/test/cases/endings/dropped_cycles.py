import abc
import gc
import weakref

__all__ = []


class Node:
    pass


gc.disable()
first, second, single = Node(), Node(), Node()
first.other, second.other = second, first
refs = [weakref.ref(node) for node in (first, second, single)]
del first, second, single
print([ref() is None for ref in refs])
print(gc.collect() > 0, [ref() is None for ref in refs])


class Noisy:
    def __init__(self, name):
        self.name, self.itself = name, self

    def __del__(self):
        print("deleted", self.name, self.itself is self)


class Reader:
    def __init__(self):
        self.payload = list(range(1000))
        self.rows = self.read()
        next(self.rows)

    def read(self):
        try:
            yield
        finally:
            print("closed", sum(self.payload))


class Phoenix(Noisy):
    def __del__(self):
        risen.append(self)


risen = []
kept, left, right = Noisy("kept"), Noisy("left"), Noisy("right")
left.other, right.other = right, left
reference = weakref.ref(left)
del left, right
Reader()
Phoenix("phoenix")
print("dropped")
gc.collect()
print("collected", reference(), [each.name for each in risen])
risen.clear()
gc.collect()
print("only once", risen)


class Plugin(abc.ABC):
    pass


def define(name):
    class Middle(Node, Plugin):
        def describe(self):
            return super().__repr__()

    class Leaf(Middle):
        pass

    Middle.__name__, leaf = name, Leaf()
    leaf.attribute = leaf.describe(), isinstance(leaf, Plugin)
    return leaf


leaves = [define(name) for name in "abc"]
references = [weakref.ref(type(leaf)) for leaf in leaves]
del leaves[1]
gc.collect()
print([each.__name__ for each in Plugin.__subclasses__() + Node.__subclasses__()], [ref() is None for ref in references])
