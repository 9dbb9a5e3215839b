import collections
import weakref

__all__ = []


class Node:
    def __init__(self, name=None, *others):
        self.name, self.others = name, others

    def greet(self):
        return self.name


class Noisy(Node):
    def __del__(self):
        print("deleted", self.name)


def references():
    node = Node("a")
    ref, proxy, method = weakref.ref(node), weakref.proxy(node), weakref.WeakMethod(node.greet)
    print(ref().name, proxy.name, method()())
    del node
    print(ref(), method(), weakref.ref(Node())())
    try:
        proxy.name
    except ReferenceError as error:
        print(error)


def containers():
    nodes = [Node(name) for name in "abcd"]
    values = weakref.WeakValueDictionary((node.name, node) for node in nodes)
    keys = weakref.WeakKeyDictionary({node: node.name for node in nodes})
    members = weakref.WeakSet(nodes)
    while nodes:
        nodes = nodes[1:]
        print(len(values), len(keys), len(members), list(values), values.get("c") is None, bool(members))
    values["temporary"] = Node()
    print("temporary" in values)


def callbacks():
    events, first, second = [], Node(), Node()
    refs = [weakref.ref(first, lambda _, n=n: events.append(n)) for n in range(3)]
    finaliser = weakref.finalize(second, events.append, "finalised")
    first = None
    copy = events[:]
    print(copy, finaliser.alive, len(refs))
    del second
    print(events, finaliser.alive)


def unused_but_named(node):
    ref = weakref.ref(node)
    while True:
        # Go's own collector runs too.
        garbage = [[n] for n in range(400_000)]
        if garbage:
            return ref() is not None


def local():
    outer = Noisy("outer", Noisy("inner"))
    print("leaving")


references()
containers()
callbacks()
print(unused_but_named(Node()))
local()
print("left")
for number in range(12):
    Noisy(number)
holder = Node()
holder.a, holder.b, holder.c = Noisy("attribute"), 1, 2
del holder.a
print("emptied")

# A loop that asks too often is passed over, and what follows it is served again.
parent = Node("parent")
ref = weakref.ref(parent)
print(sum(len(ref().name) for _ in range(200_000)))
cache = weakref.WeakValueDictionary()
for number in range(30_000):
    cache[number] = Node()
del parent
print(ref(), len(cache))

# A cache is exact in a long loop, in which the first rounds drop nothing.
cache, recent, made = weakref.WeakValueDictionary(), collections.deque(maxlen=40), 0
for number in range(20_000):
    key = number % 5 if number < 19_900 else number * number % 53
    node = cache.get(key)
    if node is None:
        node = cache[key] = Node()
        made += 1
    recent.append(node)
print(made, len(cache))
# An entry that was replaced is worth no collection, and one for each of these would take minutes.
cache, sizes = weakref.WeakValueDictionary(), set()
for _ in range(200_000):
    node = cache["only"] = Node()
    sizes.add(len(cache))
print(sizes)
last = Noisy("at exit")
